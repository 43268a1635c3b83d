#!/usr/bin/env python3
"""Draws the motion pieces of a traffic trace on their SUMO network, as one HTML page that needs nothing else."""
import argparse
import csv
import gzip
import json
import math
import sys
import xml.etree.ElementTree as xml
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator, NamedTuple

COLUMNS = ["time", "vehicle", "lane", "line", "lines", "length", "position", "speed", "accel"]
DEFAULT_WIDTH = 3.2
NOWHERE = -1


class InputError(Exception):
    pass


class Lane(NamedTuple):
    id: str
    length: float
    width: float
    points: list[list[float]]
    is_internal: bool
    onward: int  # the next internal lane of the same way across, or NOWHERE


class Piece(NamedTuple):
    time: float
    lane: int  # NOWHERE ends the vehicle's presence
    position: float
    speed: float
    accel: float


@dataclass
class Vehicle:
    length: float
    pieces: list[Piece] = field(default_factory=list)


def network_elements(path: Path) -> Iterator[xml.Element]:
    with gzip.open(path) if path.suffix.lower() == ".gz" else open(path, "rb") as file:
        for _, element in xml.iterparse(file):
            if element.tag in ("edge", "connection"):
                yield element
                element.clear()


def lane_of(element: xml.Element, is_internal: bool) -> Lane:
    points = [[float(number) for number in point.split(",")[:2]] for point in element.attrib["shape"].split()]
    width = float(element.get("width", DEFAULT_WIDTH))
    return Lane(element.attrib["id"], float(element.attrib["length"]), width, points, is_internal, NOWHERE)


def read_lanes(path: Path) -> list[Lane]:
    lanes: list[Lane] = []
    places: dict[tuple[str, int], int] = {}
    vias: dict[tuple[str, int], str] = {}
    try:
        for element in network_elements(path):
            if element.tag == "connection" and "via" in element.attrib:
                vias[element.attrib["from"], int(element.attrib["fromLane"])] = element.attrib["via"]
            elif element.tag == "edge" and element.get("function") not in ("crossing", "walkingarea"):
                for index, lane in enumerate(element.iter("lane")):
                    places[element.attrib["id"], index] = len(lanes)
                    lanes.append(lane_of(lane, element.get("function") == "internal"))
    except (xml.ParseError, EOFError, KeyError, ValueError) as error:
        raise InputError(f"{path}: this is no whole SUMO network ({error})") from error
    if not lanes:
        raise InputError(f"{path}: it has no lanes; give the .net.xml file")

    numbers = {lane.id: number for number, lane in enumerate(lanes)}
    for place, via in vias.items():
        if place in places and lanes[places[place]].is_internal:
            lanes[places[place]] = lanes[places[place]]._replace(onward=numbers.get(via, NOWHERE))
    return lanes


def unguarded(cell: str) -> str:
    """The trace puts a ' before a name that a spreadsheet would run as a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].lstrip(" ").startswith(tuple("=+-@\t\r\n")) else cell


def read_pieces(path: Path, lanes: list[Lane]) -> Iterator[tuple[str, float, Piece]]:
    """Each with its vehicle's name and length."""
    numbers = {"": NOWHERE} | {lane.id: number for number, lane in enumerate(lanes)}
    with open(path, newline="", encoding="utf-8") as file:
        rows = csv.reader(file)
        try:
            if next(rows, None) != COLUMNS:
                raise ValueError(f"a traffic trace begins with {','.join(COLUMNS)}")
            for time, name, lane, _, _, length, position, speed, accel in rows:
                if unguarded(lane) not in numbers:
                    raise ValueError(f"the network has no lane '{lane}'; give the network of this run")
                motion = [round(float(number), 6) for number in (position, speed, accel)]
                yield unguarded(name), float(length), Piece(float(time), numbers[unguarded(lane)], *motion)
        except (ValueError, csv.Error) as error:
            raise InputError(f"{path}:{max(rows.line_num, 1)}: {error}") from error


def read_vehicles(path: Path, lanes: list[Lane], begin: float, end: float) -> dict[str, Vehicle]:
    """Of the pieces before `begin`, only the one in force is kept."""
    vehicles: dict[str, Vehicle] = {}
    for name, length, piece in read_pieces(path, lanes):
        if piece.time > end:
            break
        if piece.time <= begin:
            vehicles.pop(name, None)
        if piece.time > begin or piece.lane != NOWHERE:
            vehicles.setdefault(name, Vehicle(length)).pieces.append(piece)
    if not vehicles:
        raise InputError(f"{path}: no vehicle is on the road in that time")
    return vehicles


def page_of(lanes: list[Lane], vehicles: dict[str, Vehicle], begin: float, end: float) -> str:
    first = min(vehicle.pieces[0].time for vehicle in vehicles.values())
    last = max(vehicle.pieces[-1].time for vehicle in vehicles.values())
    is_left_running = any(vehicle.pieces[-1].lane != NOWHERE for vehicle in vehicles.values())
    scene = {
        "begin": max(begin, first),
        "end": end if is_left_running and math.isfinite(end) else max(begin, last),
        "lanes": [lane._asdict() for lane in lanes],
        "vehicles": [{"name": name, **vars(vehicle)} for name, vehicle in vehicles.items()],
    }
    # With no "<" left in it, no name can end the script element.
    text = json.dumps(scene, separators=(",", ":")).replace("<", "\\u003c")
    return Path(__file__).resolve().with_suffix(".html").read_text(encoding="utf-8").replace("{{scene}}", text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path, help="the .net.xml or .net.xml.gz file")
    parser.add_argument("trace", type=Path, help="written by rouse run --trace")
    parser.add_argument("page", type=Path, help="the HTML file to write")
    parser.add_argument("--begin", type=float, default=-math.inf, metavar="SECONDS", help="leave out what is earlier")
    parser.add_argument("--end", type=float, default=math.inf, metavar="SECONDS", help="leave out what is later")
    options = parser.parse_args()
    if not options.begin <= options.end:
        parser.error("--end must not be before --begin")
    if options.page.resolve() in (options.network.resolve(), options.trace.resolve()):
        parser.error("the page would replace an input")

    try:
        lanes = read_lanes(options.network)
        vehicles = read_vehicles(options.trace, lanes, options.begin, options.end)
        options.page.write_text(page_of(lanes, vehicles, options.begin, options.end), encoding="utf-8")
    except (InputError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
