name: haversine
family: own_geometry
opNum: 100
doc: The angle between two places on a sphere. All are in radians.
arity: 4
inputs: [lat1, lon1, lat2, lon2]
dtypes: [f32, f64]
formula: |
  h = sin((lat2 - lat1) / 2) ** 2 + cos(lat1) * cos(lat2) * sin((lon2 - lon1) / 2) ** 2
  2 * asin(sqrt(h))
gradient: none
examples:
  - {lat1: 0, lon1: 0, lat2: 0, lon2: 1.25, expect: 1.25}
