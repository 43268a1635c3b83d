crossing_example = executable('crossing', 'crossing.c', dependencies: traffic_road_dep)
