crossing_example = executable('crossing', 'crossing.c', dependencies: rouse_dep)
