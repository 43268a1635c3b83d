# One shift in the board store of a corrugated-box plant. Stacks leave the corrugator, ride along an aisle into one of
# twelve lanes, rest there until the glue has cured, and are called off by three converting machines.
#
#   corrugator -> takeoff -> in1 --> in2 --> ... --> in12
#                             |       |               |
#                           store1  store2   ...   store12
#                             |       |               |
#                            out1 -> out2 -> ... -> out12 -> feed1..3 -> gluer, die_cutter, printer
format: 1
until: 8 h

types:
  # Four lines side by side, each with its own drive. A stack covers as many as its width needs.
  lane: {kind: belt, lines: 4, line_width: 0.7 m, speed: 18 m/min, accel: 0.3 m/s2, gap: 0.3 m}
  # Rollers let stacks close up while the one in front waits.
  aisle: {kind: roller, lines: 4, line_width: 0.7 m, speed: 30 m/min, accel: 0.3 m/s2, gap: 0.3 m}

loads:
  small: {length: 1.0 m, width: 0.6 m, height: 1.8 m}     # four abreast
  standard: {length: 2.0 m, width: 1.2 m, height: 1.8 m}  # two abreast
  large: {length: 2.8 m, width: 2.4 m, height: 1.6 m}     # the whole lane

equipment:
  - id: corrugator
    kind: source
    load: {small: 0.35, standard: 0.55, large: 0.1}
    every: triangular(35 s .. 55 s .. 90 s)
    to: "store[*]"  # any lane that has room
  - {id: takeoff, type: aisle, length: 8 m}
  - {id: "in[1..12]", type: aisle, length: 3 m}

  - id: "store[1..12]"
    type: lane
    length: 27.5 m
    overlap: 0.1 m  # a stack creeps this far onto a standing lane before both move
    store: true
    dwell: uniform(45 min .. 75 min)  # no machine may call a stack sooner

  - {id: "out[1..12]", type: aisle, length: 3 m}
  - {id: "feed[1..3]", type: aisle, length: 9 m}

  # Each machine calls the oldest stacks that can get out, and keeps three on their way so as not to run dry.
  - {id: gluer, kind: sink, time: normal(150 s ± 20 s), call_from: "store[*]", call_ahead: 3}
  - {id: die_cutter, kind: sink, time: normal(180 s ± 30 s), call_from: "store[*]", call_ahead: 3}
  - {id: printer, kind: sink, time: normal(200 s ± 30 s), call_from: "store[*]", call_ahead: 3}

flow:
  - corrugator -> takeoff -> in1
  - in[i] -> in[i+1]
  - in[i] -> store[i] -> out[i]
  - out[i] -> out[i+1]
  - out12 -> feed[*]
  - feed1 -> gluer
  - feed2 -> die_cutter
  - feed3 -> printer
