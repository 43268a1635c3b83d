dairy_example = executable('dairy', 'dairy.c', dependencies: rouse_dep)
