"""Times opmill against every installed peer, and writes a table, JSON and a chart."""

import argparse
import sys
from pathlib import Path

from . import environment
from .groups import GROUPS
from .sizes import SIZES


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.scoreboard", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)}")
    parser.add_argument("--target", help="opmill's target; avx2 holds the peers to AVX2 as well")
    parser.add_argument("--threads", type=int, default=1, help="for each contender (default 1)")
    parser.add_argument("--sizes", choices=SIZES, default="standard", help="the set of shapes")
    parser.add_argument("--out", type=Path, default=Path("build/scoreboard"), metavar="DIR")
    parser.add_argument("--match", default="", metavar="TEXT", help="only cases that contain it")
    parser.add_argument("--check", action="store_true", help="compare results; time nothing")
    options = parser.parse_args()
    for name in set(options.groups) - set(GROUPS):
        parser.error(f"no group is named '{name}'; they are {', '.join(GROUPS)}")
    if options.threads < 1:
        parser.error("--threads must be at least 1")
    options.cases = [
        (group, case)
        for group in dict.fromkeys(options.groups or GROUPS)
        for case in GROUPS[group](SIZES[options.sizes])
        if options.match in case.name
    ]
    if not options.cases:
        parser.error(f"no case's name contains '{options.match}'")
    return options


def main() -> int:
    options = _parse()
    environment.prepare(options.target, options.threads)
    # Only now, as NumPy and the rest read the environment when they load.
    from . import contenders, measure, report

    try:
        ours = contenders.Opmill(options.target, options.threads)
    except (ImportError, ValueError) as error:
        print(f"scoreboard: {error}; ./dev bench builds opmill and runs this", file=sys.stderr)
        return 2
    peers, missing = contenders.load_peers(options.target, options.threads)
    versions = {
        each.title: each.version + (f" ({each.caveat})" if each.caveat else "")
        for each in (ours, *peers.values())
    }
    run = report.Run(environment.cpu_name(), ours.target, options.threads, versions, missing, [])
    print(run.setting + (f". Not installed: {', '.join(missing)}" if missing else ""))
    for count, (group, case) in enumerate(options.cases, 1):
        result = measure.measure(group, case, ours, peers, timed=not options.check)
        run.results.append(result)
        print(f"[{count:3}/{len(options.cases)}] {report.progress_line(result)}", flush=True)

    if not options.check:
        options.out.mkdir(parents=True, exist_ok=True)
        (options.out / "scoreboard.md").write_text(report.markdown(run), encoding="utf-8")
        (options.out / "scoreboard.json").write_text(report.as_json(run), encoding="utf-8")
        try:
            from . import chart
        except ImportError:
            print("No chart, as matplotlib is not installed.")
        else:
            chart.draw(run, options.out / "scoreboard.png")
        print(f"\n{report.summary(run)}\n\nWritten to {options.out}")
    return int(any(result.faults for result in run.results))


if __name__ == "__main__":
    sys.exit(main())
