"""Put checkpoints together, or say why they do not fit and what to run again."""

from __future__ import annotations

from nqueens.base.words import as_ranges
from nqueens.counting.selection import schemes_of, select
from nqueens.errors import CheckpointError
from nqueens.jobs.records import File, Records
from nqueens.runner.checkpoint import file_format
from nqueens.runner.run import Options
from nqueens.runner.scheme import size

#: How many files, shards or runs of shards a message names.
_NAMED = 6


def combine(files: list[File]) -> Records:
    """The records of one count. Refuses a mix of problems or of schemes."""
    problem = file_format.problem_key(files[0].header["problem"])
    by_scheme: dict[tuple[str, str], list[File]] = {}
    for file in files:
        if file_format.problem_key(file.header["problem"]) != problem:
            raise mixed_problems(files[0], file)
        method = str(file.header["problem"].get("method"))
        by_scheme.setdefault((method, file.header["scheme"]), []).append(file)
    if len(by_scheme) > 1:
        raise _mixed_schemes(list(by_scheme.values()))
    return Records.of(files)


def mixed_problems(one: File, other: File) -> CheckpointError:
    return CheckpointError(
        f"mixed problems: {one.name} holds {file_format.describe(one.header)}, "
        f"but {other.name} holds {file_format.describe(other.header)}"
    )


def refuse_gaps(counts: list[Records], in_folder: bool) -> None:
    """Raise CheckpointError unless every unit of these counts has a record."""
    unfinished = [records for records in counts if records.gaps]
    if not unfinished:
        return
    if any(records.audits and not records.pieces for records in unfinished):
        advice = "an audit's records are not the count's, so give the count's own files too"
    elif unfinished[0].parts == 1:
        advice = "resume the count"
    else:
        advice = f"rerun {_missing_shards(unfinished)}"
        unusual = [records for records in unfinished if not _is_default(records)]
        if unusual and in_folder:
            advice += " in a folder that has the other shards' files"
        elif unusual:
            advice += f" with {_how_to_begin(unusual[0])}"
    missing = sum(size(records.gaps) for records in unfinished)
    units = sum(records.scheme.units for records in counts)
    raise CheckpointError(f"{missing:,} of {units:,} units are missing; {advice}")


def _is_default(records: Records) -> bool:
    """Whether a new shard, which sees no other shard's file, would take the same units."""
    chosen, scheme = select(records.problem._replace(method="auto"), Options())
    return chosen.method == records.problem.method and scheme.name == records.scheme.name


def _how_to_begin(records: Records) -> str:
    """What gives a new shard the same units."""
    name = records.scheme.name
    first_term = name.partition("+")[0]
    for method in records.problem.method, first_term:
        if next(schemes_of(records.problem._replace(method=method))).name == name:
            return f"--method {method}"
    return f"a release whose units are {name}"


def _mixed_schemes(groups: list[list[File]]) -> CheckpointError:
    """Schemes number their units differently, so only one's work can be kept: the furthest on."""
    counts = [Records.of(files) for files in groups]
    best = min(counts, key=lambda records: size(records.gaps) / records.scheme.units)
    methods = {records.problem.method for records in counts}
    kinds = []
    others = []
    for records, files in zip(counts, groups, strict=True):
        kind = records.problem.method if len(methods) == len(counts) else records.scheme.name
        kinds.append(f"{files[0].name} by {kind}")
        if records is not best:
            others += [file.name for file in files]
    if not best.gaps:
        advice = f"the files of {_how_to_begin(best)} are complete"
    elif best.parts > 1:
        advice = f"run {_missing_shards([best])} with {_how_to_begin(best)}"
    else:
        advice = f"resume the count with {_how_to_begin(best)}"
    set_aside = ", ".join(_first_few(others))
    return CheckpointError(f"mixed methods ({', '.join(kinds)}): set aside {set_aside}; {advice}")


def _missing_shards(counts: list[Records]) -> str:
    parts = counts[0].parts
    shards = sorted({shard for records in counts for shard in records.missing_shards})
    if len(shards) <= _NAMED:
        names = ", ".join(f"{shard}/{parts}" for shard in shards)
        return f"shards {names}" if len(shards) > 1 else f"shard {names}"
    runs = ",".join(_first_few(as_ranges(shards)))
    return f"{len(shards):,} of {parts:,} shards ({runs}; `nqueens status` lists them)"


def _first_few(names: list[str]) -> list[str]:
    return [*names[:_NAMED], "..."] if len(names) > _NAMED else names
