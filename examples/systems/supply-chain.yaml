# From order to dispatch takes 34 minutes. The client can pay for a third clerk in the office, or for a wrapper that
# takes 60 s instead of 90 s. Which saves more?
#
#     rouse run supply-chain.yaml --report supply-chain.html
#     rouse compare supply-chain.yaml --runs 100 --set-b office.3.channels=3
#     rouse compare supply-chain.yaml --runs 100 --set-b plant.wrapper.time=60s
#
# The clerk, who saves 191 ± 36 s of an order's lead time in a shift of 8 hours. The wrapper saves 125 ± 7 s.
#
# Queueing theory agrees. The office is an M/M/2 queue, in which an order waits 231 s, and 28 s with three clerks. By
# Burke's theorem orders leave it at random, so the wrapper is an M/D/1 queue: 135 s of waiting and 90 s of work, or
# 30 s and 60 s. That saves 203 s and 135 s in the long run, and a little less in a shift that starts empty.
#
# Each of the four models also runs alone, with arrivals of its own.
format: 1
until: 8 h

parts:
  office: {file: office.c, unit: 1 min}
  plant: plant.yaml
  town: town.sumocfg
  depot: depot.yaml

couple:
  - office.4 -> plant.picking         # a released order is picked onto a pallet
  - plant.wrapper -> town.lorries     # a lorry leaves with it
  - town.lorries -> depot.gate        # and is unloaded when it has crossed the town
