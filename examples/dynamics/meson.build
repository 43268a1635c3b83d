cooling_example = executable('cooling', 'cooling.c', dependencies: dynamics_dep)
tank_example = executable('tank', 'tank.c', dependencies: [cli_dep, conveyor_dep, dynamics_dep])
