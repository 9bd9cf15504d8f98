"""From a typed graph to the graph of its gradients."""
