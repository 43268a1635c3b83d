report_lib = static_library('report', 'text_report.c', dependencies: model_dep)

report_dep = declare_dependency(link_with: report_lib, dependencies: model_dep)
