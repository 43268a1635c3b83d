gate_control = executable('gate-control', 'gate_control.c', dependencies: [cli_dep, conveyor_dep])
signal_control = executable('signal-control', 'signal_control.c', dependencies: [cli_dep, traffic_dep])
