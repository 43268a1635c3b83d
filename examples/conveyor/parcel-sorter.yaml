# An hour in a parcel depot. Two lines unload lorries onto a loop of trays. A scanner reads each label, and the parcel
# is tipped into the chute for its region. If that is full, it goes round again, and after three tries to the overflow.
# A parcel that cannot be read is coded by hand, and comes back by an induct of its own.
#
#   lorry[i] -> unload[i] -> gapper[i] -> induct[i] => loop => scanner => exit[i] -> chute[i] -> door[i]
format: 1
until: 1 h

attributes:
  region: {north: 30%, east: 20%, south: 25%, west: 15%, abroad: 10%}

types:
  chute: {kind: roller, length: 4 m, speed: 1 m/s, gap: 0.05 m}

loads:
  packet: {length: uniform(0.2 m .. 0.4 m), width: 0.25 m, height: 0.1 m}
  carton: {length: uniform(0.4 m .. 0.7 m), width: 0.45 m, height: 0.4 m}
  oversize: {length: 1.2 m, width: 0.6 m, height: 0.5 m}  # takes two trays

equipment:
  - id: "lorry[1..2]"
    kind: source
    load: {packet: 50%, carton: 45%, oversize: 5%}
    every: exp(1.9 s)
    to:
      by: region
      north: [door1, door2, door3]
      east: [door4, door5]
      south: [door6, door7]
      west: [door8, door9]
      abroad: door10
  - {id: "unload[1..2]", kind: belt, length: 10 m, speed: 0.6 m/s}
  - {id: "gapper[1..2]", kind: roller, length: 4 m, speed: 1.5 m/s, gap: 0.1 m}

  - {id: loop, kind: sorter, loop: true, length: 96 m, speed: 2 m/s, cell: 0.8 m, gap: 0.1 m, overflow: cage, tries: 3}
  - {id: recoded, kind: induct, along: loop, position: 2 m}
  - {id: "induct[1..2]", kind: induct, along: loop, position: 8 m, pitch: 6 m}
  - {id: scanner, kind: scanner, along: loop, position: 22 m, no_read: 2%, no_read_to: coding}
  - {id: "exit[1..10]", kind: divert, along: loop, position: 42 m, pitch: 4 m}
  - {id: spill, kind: divert, along: loop, position: 84 m}
  - {id: reject, kind: divert, along: loop, position: 92 m}

  - {id: "chute[1..10]", type: chute}
  - {id: "door[1..10]", kind: sink, time: {by: load, oversize: 15 s, else: triangular(3 s .. 6 s .. 10 s)}}
  - {id: cage, kind: sink}
  - {id: unread, type: chute}
  - {id: coding, kind: station, time: triangular(8 s .. 12 s .. 25 s)}

flow:
  - lorry[i] -> unload[i]
  - {from: "unload[i]", to: "gapper[i]", slip: true}  # the faster rollers pull a gap between parcels
  - gapper[i] -> induct[i]
  - exit[i] -> chute[i] -> door[i]
  - spill -> cage
  - reject -> unread -> coding -> recoded
