cooling_example = executable('cooling', 'cooling.c', dependencies: rouse_dep)
tank_example = executable('tank', 'tank.c', dependencies: rouse_dep)
