gate_control = executable('gate-control', 'gate_control.c', dependencies: rouse_dep)
signal_control = executable('signal-control', 'signal_control.c', dependencies: rouse_dep)
