"""`cardhall spades bot`, `match`, `bench` and `train`."""

import json
import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardhall.i18n import Refusal
from cardhall.spades.bots import LEVELS, NETWORK_LEVELS, check_level
from cardhall.spades.cli.rules import RulesOption, load_rules
from cardhall.terminal import JsonFlag, print_json, progress_bar

if TYPE_CHECKING:
    from cardhall.spades.engine.network import Network

SeedOption = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Side = Annotated[
    str, typer.Argument(help="A level, a command that speaks the bot protocol, or partners as X+Y.")
]


def bot(
    level: Annotated[str, typer.Argument(help=", ".join(LEVELS))],
    seed: SeedOption = 0,
    weights: Annotated[Path | None, typer.Option(help="A weights.npz to play by.")] = None,
) -> None:
    """Speak the bot protocol: a JSON request a line in, a JSON move a line out.

    Example: cardhall spades bot strong < requests.jsonl
    """
    from cardhall.spades.bots.protocol import speak

    check_level(level)
    # One position at a time is too small a job for threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    speak(level, seed, sys.stdin.buffer, sys.stdout.buffer, _network(weights, [level]))


def match(
    a: Side,
    b: Side,
    games: Annotated[int | None, typer.Option(min=2, max=10**7, help="Whole games; 100 by default.")] = None,
    hands: Annotated[int | None, typer.Option(min=2, max=10**7, help="Single hands from 0-0.")] = None,
    rules: RulesOption = "standard",
    seed: SeedOption = 0,
    workers: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Processes; one a core by default.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
    timeout: Annotated[
        float, typer.Option(min=0.01, max=3600, help="Seconds for an outside bot's move.")
    ] = 60,
    weights: Annotated[Path | None, typer.Option(help="A weights.npz for A to play by.")] = None,
    records: Annotated[Path | None, typer.Option(help="A folder to save each game's record in.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a duplicate match and report A's result with its 95% interval.

    Example: cardhall spades match strong+casual casual --games 400
    """
    from cardhall.spades.bots.match import Match, bots_of, run_match
    from cardhall.workers import Pool, cluster

    if games and hands:
        raise Refusal("games_or_hands")
    if records and any(records.glob("[0-9]*.json")):
        raise Refusal("records_exist", path=records)
    plan = Match((a, b), load_rules(rules), bool(hands), seed, timeout, _network(weights, bots_of(a)))
    place = cluster(scheduler) if scheduler else Pool(workers)
    with place as executor, progress_bar("Playing") as progress:
        result = run_match(
            plan, hands or games or 100, executor, progress, partial(_save, records) if records else None
        )
    if as_json:
        return print_json(result)
    interval = result["ci95"] or float("nan")
    if hands:
        margin = f"{result['margin']:+.1f} ± {interval:.1f}"
        print(f"{a} gains {margin} points a hand on {b} over {result['played']} hands")
    else:
        print(f"{a} wins {result['win_rate']:.1%} ± {interval:.1%} of {result['played']} games against {b}")
    for name, side in ((a, result["a"]), (b, result["b"])):
        print(f"  {name}: " + ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in side.items()))
    return None


def _network(weights: Path | None, bots: list[str]) -> "Network | None":
    if weights is None:
        return None
    if not set(bots) & set(NETWORK_LEVELS):
        raise Refusal("weights_unused", side="+".join(bots))
    from cardhall.spades.engine.network import Network

    return Network.load(weights)


def _save(folder: Path, number: int, record: dict[str, Any]) -> None:
    path = folder / f"{number:05}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")
    except OSError as error:
        raise Refusal("unwritable_file", path=path, cause=error.strerror) from error


def bench(
    hands: Annotated[int, typer.Option(min=1, max=1000, help="Hands whose decisions each level makes.")] = 8,
    seconds: Annotated[float, typer.Option(min=0.01, max=60, help="How long to time each engine.")] = 1.0,
    as_json: JsonFlag = False,
) -> None:
    """Time the engine and each level on one core, and hash each level's decisions.

    Example: cardhall spades bench --json
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from cardhall.spades.bots.bench import bench as run_bench

    with progress_bar("Timing") as progress:
        result = run_bench(hands, seconds, progress)
    if as_json:
        return print_json(result)
    ours, theirs = result["playouts_per_second"], result["openspiel_playouts_per_second"]
    print(f"Engine     {ours:>12,} random playouts a second")
    if theirs:
        print(f"OpenSpiel  {theirs:>12,} ({ours / theirs:.1f} times fewer)")
    else:
        print("OpenSpiel is not installed; the bench extra adds it.")
    print(f"Search     {result['search_playouts_per_second']:>12,} playouts a second, by the network")
    print(f"\n{'Level':<10}{'mean ms':>10}{'p99 ms':>10}  hash of {result['decisions']} decisions")
    for level, row in result["levels"].items():
        print(f"{level:<10}{row['ms_mean']:>10.2f}{row['ms_p99']:>10.2f}  {row['hash']}")
    return None


def train(
    out: Annotated[Path, typer.Option(help="The run's folder. A checkpoint there is resumed.")] = Path(
        "runs/strong"
    ),
    hands: Annotated[int, typer.Option(min=1, help="Hands of self-play in all.")] = 4_000_000,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Cores. With more than one, runs differ.")] = 1,
) -> None:
    """Train the network, from nothing or on from the folder's run, writing weights.npz and curve.csv.

    Example: cardhall spades train --out runs/trial --hands 500000
    """
    from cardhall.workers import require_extra

    require_extra("torch", "train")
    from cardhall.spades.training.run import Point
    from cardhall.spades.training.run import train as run_training

    def report(point: Point) -> None:
        bar = "#" * max(round(point["margin"]), 0)
        print(f"{point['hands']:>10,} hands  {point['margin']:+5.1f} points a hand {bar}", file=sys.stderr)

    with progress_bar("Training") as progress:
        last = run_training(out, hands, seed, progress, report, workers)
    if as_json:
        print_json({**last, "weights": str(out / "weights.npz")})
    else:
        print(f"The weights are in {out / 'weights.npz'}.")
