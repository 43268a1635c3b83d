# Pallets are unloaded, wait 20 minutes in a store for their inspection, and are then ready for dispatch.
format: 1
until: 8 h

types:
  way: {kind: roller, speed: 0.5 m/s, accel: 0.5 m/s2, gap: 0.1 m}

loads:
  pallet: {length: 1.2 m, width: 0.8 m, height: 1.4 m}

equipment:
  - {id: gate, kind: source, load: pallet, every: exp(2 min), to: "lane[*]"}
  - {id: infeed, type: way, length: 8 m}
  - {id: "lane[1..3]", type: way, length: 10 m, store: true, dwell: 20 min}
  - {id: outfeed, type: way, length: 6 m}
  - {id: dispatch, kind: sink}

flow:
  - gate -> infeed -> lane[*] -> outfeed -> dispatch
