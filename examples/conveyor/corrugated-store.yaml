# One shift in the board store of a corrugated-box plant. Stacks leave the corrugator, ride a car into one of twelve
# lanes, rest there until the glue has cured, and leave by a second car when one of three converting machines calls.
#
#                                    store1                  feed1 -> gluer
#   corrugator -> takeoff -> car_in   ...     car_out        feed2 -> die_cutter
#                                    store12                 feed3 -> printer
format: 1
until: 8 h

types:
  # Four lines side by side, each with its own drive. A stack covers as many as its width needs.
  lane: {kind: belt, lines: 4, line_width: 0.7 m, speed: 18 m/min, accel: 0.3 m/s2, gap: 0.3 m}
  # Rollers let stacks close up while the one in front waits.
  rollers: {kind: roller, lines: 4, line_width: 0.7 m, speed: 18 m/min, accel: 0.3 m/s2, gap: 0.3 m}
  transfer_car:
    kind: car
    length: 2.8 m  # of its deck
    lines: 4
    line_width: 0.7 m
    speed: 18 m/min
    accel: 0.3 m/s2
    travel_speed: 2 m/s
    travel_accel: 0.5 m/s2
    pitch: 3 m  # from one lane to the next

loads:
  small: {length: 1.0 m, width: 0.6 m, height: 1.8 m}     # four abreast
  standard: {length: 2.0 m, width: 1.2 m, height: 1.8 m}  # two abreast
  large: {length: 2.8 m, width: 2.4 m, height: 1.6 m}     # the whole lane

equipment:
  - id: corrugator
    kind: source
    load: {small: 0.35, standard: 0.55, large: 0.1}
    every: triangular(35 s .. 55 s .. 90 s)
    when_blocked: stop  # it is a machine: while a stack cannot get out, it makes no more
    to: "store[*]"  # any lane that has room
  - {id: takeoff, type: rollers, length: 8 m}
  - {id: car_in, type: transfer_car, stops: {takeoff: 16.5 m, "store[*]": 0 m}}

  - id: "store[1..12]"
    type: lane
    length: 27.5 m
    overlap: 0.1 m  # a stack creeps this far onto a standing lane before both move
    store: true
    holds: one_order  # with no schedule, that is one type of stack
    dwell: uniform(45 min .. 75 min)  # no machine may call a stack sooner

  - {id: car_out, type: transfer_car, stops: {"store[*]": 0 m, feed1: 7.5 m, feed2: 16.5 m, feed3: 25.5 m}}
  - {id: "feed[1..3]", type: rollers, length: 9 m}

  # Each machine calls the oldest stacks that can get out, and keeps three on their way so as not to run dry.
  - {id: gluer, kind: sink, time: normal(150 s ± 20 s), call_from: "store[*]", call_ahead: 3}
  - {id: die_cutter, kind: sink, time: normal(180 s ± 30 s), call_from: "store[*]", call_ahead: 3}
  - {id: printer, kind: sink, time: normal(200 s ± 30 s), call_from: "store[*]", call_ahead: 3}

flow:
  - corrugator -> takeoff -> car_in -> store[*] -> car_out -> feed[*]
  - feed1 -> gluer
  - feed2 -> die_cutter
  - feed3 -> printer
