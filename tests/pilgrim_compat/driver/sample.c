#include "tests/pilgrim_compat/driver/sample.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static const char pattern[] = "#include <Pilgrim.h>\n"
                              "@head\n"
                              "forward\n"
                              "{\n"
                              "modbeg(\"Sample\", 3, 10, 77L, none, none, none, none, 2);\n"
                              "ag(\"Source\", 1, none, none, 1, zero, zero, 2);\n"
                              "network(dummy, dummy) {\n"
                              "top(2): serv(\"Teller\", 1, none, none, 0.5, zero, zero, 3); place;\n"
                              "top(3): term(\"Done\"); @text place;\n"
                              "fault(123); }\n"
                              "modend(\"report.txt\", 1, 30, page);\n"
                              "@tail\n"
                              "return 0;\n"
                              "}\n";

void sample_enter(void)
{
    char folder[PATH_MAX];
    scratch_enter();
    cr_assert(getcwd(folder, sizeof folder));
    setenv("XDG_CACHE_HOME", folder, 1);
    setenv("LC_ALL", "C", 1);
}

const char *sample(const char *head, const char *text, const char *tail)
{
    return replaced(replaced(replaced(pattern, "@head", head), "@text", text), "@tail", tail);
}

double finished_in(const char *json)
{
    return number_at(json, "results.nodes.3.count");
}
