"""Specs and Java classes for the audit's tests. A line that ends in HERE has the planted fault."""

import json

from codegen import cli

HERE = "<- here"
SPEC_HERE, JAVA_HERE = f"  # {HERE}", f"  // {HERE}"


def spec(**changes):
    keys = {
        "name": "trial",
        "family": "trial",
        "opNum": "1",
        "arity": "1",
        "dtypes": "[f32]",
        "formula": "2 * x",
        "gradient": "auto",
    } | changes
    return "".join(f"{key}: {value}\n" for key, value in keys.items() if value is not None)


def java(title="Trial", base="BaseTransformStrictOp", members="", header="", **changes):
    """By default ND4J's exp, with nothing wrong. A value that is not a statement is returned."""
    methods = {
        "opNum": "23",
        "opName": '"exp"',
        "onnxName": '"Exp"',
        "tensorflowName": '"Exp"',
        "doDiff": "Collections.singletonList(arg().exp().mul(grad.get(0)))",
    } | changes
    types = {"opNum": "int", "doDiff": "List<SDVariable>", "opType": "Type"}
    lines = [header, f"public class {title} extends {base.replace(JAVA_HERE, '')} {{"]
    lines[-1] += JAVA_HERE * (HERE in base)
    lines.append(members)
    for name, value in methods.items():
        if value is not None:
            code = value.replace(JAVA_HERE, "")
            takes = "List<SDVariable> grad" if name == "doDiff" else ""
            body = (code if code.endswith((";", "}")) else f"return {code};") + JAVA_HERE * (
                HERE in value
            )
            lines += [f"  public {types.get(name, 'String')} {name}({takes}) {{", body, "  }"]
    return "\n".join([*lines, "}\n"])


def write(folder, texts):
    folder.mkdir(parents=True, exist_ok=True)
    paths = [
        folder / f"{number}{'.java' if 'class ' in text else '.yaml'}"
        for number, text in enumerate(texts)
    ]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def run(capsys, *words):
    status = cli.main(list(map(str, words)))
    printed = capsys.readouterr()
    return status, printed.out, printed.err


def audit(capsys, *words):
    status, out, _ = run(capsys, "audit", "--json", *words)
    return status, json.loads(out)
