/* From a file as it was saved to a compiled model. */
#include "tests/pilgrim_compat/driver/sample.h"

#include <stdlib.h>

TestSuite(compiling, .init = sample_enter, .fini = shell_leave);

static void expect_first_error(const char *line, const char *place)
{
    const char *message = shell_expecting(2, line).err;
    cr_expect(strncmp(message, place, strlen(place)) == 0, "%s", message);
}

Test(compiling, an_error_has_the_users_own_place_counted_in_characters)
{
    write_file("my \"model\".c", sample("\tconst char *s = \"Я\"; int x = oops;", "also_wrong++;", ""));
    expect_first_error("rouse check my*.c", "my \"model\".c:2:31: ");
    expect_refusal("rouse check my*.c", "\nmy \"model\".c:9:23: ");

    write_file("rates.h", "\r\nint x = oops;\r\n");
    write_file("model.c", sample("#include \"rates.h\"", "", ""));
    expect_first_error("rouse run model.c", "rates.h:2:9: ");
}

Test(compiling, an_error_inside_a_node_operator_is_at_the_users_line)
{
    write_file("model.c", sample("", "queue(\"Short\", 3);", ""));
    expect_first_error("rouse run model.c", "model.c:9:");
}

Test(compiling, what_is_no_model_is_refused_with_the_remedy)
{
    write_file("model.c", sample("#include <iostream>", "", ""));
    expect_refusal("rouse run model.c", "extension .cpp");
    write_file("model.c", sample("#include \"absent.h\"", "", ""));
    expect_refusal("rouse run model.c", "model.c:2:10: ");
    write_file("model.c", sample("int\u00A0x;", "", ""));
    expect_refusal("export CC=gcc; rouse run model.c", "no-break space");
    write_file("model.c", "int main(void) { return 0; }\n");
    expect_refusal("rouse check model.c", "model.c:1:1: this is no Pilgrim model");
    write_file("model.c", sample("void elsewhere(void);", "elsewhere();", ""));
    expect_refusal("rouse run model.c", "'elsewhere' is used but never defined");
    expect_contains(shell_expecting(1, "export CC=./absent; rouse run model.c").err, "name another in CC");
}

Test(compiling, a_check_runs_nothing)
{
    write_file("model.c", sample("__attribute__((constructor)) void early(void) { fopen(\"ran\", \"w\"); }", "", ""));
    expect_contains(shell_expecting(0, "rouse check model.c").out, "a valid pilgrim model");
    cr_expect(!file_exists("ran") && !file_exists("report.txt"));
    shell_expecting(0, "rouse run model.c");
    cr_expect(file_exists("ran"));
}

Test(compiling, a_visual_studio_project_runs_as_it_was_saved)
{
    write_file("stdafx.h", "// \xC7\xE0\xE3\r\n#pragma once\r\n#include \"targetver.h\"\r\n#include <tchar.h>\r\n");
    write_file("targetver.h", "#pragma once\r\n#include <SDKDDKVer.h>\r\nconst int answer = 42;\r\n");
    const char *text =
        sample("#include <Conio.h>\n#include <Windows.h>\n#include <iostream.h>\n#include <optional>",
               "if (timer > 20) throw 1;",
               "SetConsoleCP(1251); clrscr(); Sleep(1000000); setlocale(LC_ALL, \"\");\n"
               "cout << *std::optional<int>(answer) << _T(\" \") << _getch() << endl; system(\"PAUSE\");");
    text = replaced(text, "<Pilgrim.h>", "\"StdAfx.h\"\n#include <c:\\\xD3\xF7 1\\PILGRIM.H>");
    text = replaced(replaced(text, "Teller", "\xCA\xE0\xF1\xF1\xE0"), "return 0;", "");
    write_file("model.CPP", replaced_all(text, "\n", "\r\n"));

    expect_refusal("rouse run model.CPP", "--encoding cp1251");
    finished run = shell_expecting(0, "rouse run model.CPP --encoding cp1251 --json -");
    cr_expect_str_eq(string_at(run.out, "results.nodes.2.name"), "Касса");
    cr_expect_str_eq(run.err, "42 13\n");
    run = shell_expecting(3, "rouse run model.CPP --encoding cp1251 --until 30");
    expect_contains(run.err, "term 3 'Done': its text was aborted");
}

/* ---- The cache ---- */

static void use_counting_compiler(void)
{
    write_file("counting", "#!/bin/sh\nprintf x >>compiles\nexec cc \"$@\"\n");
    shell_expecting(0, "chmod +x counting");
    setenv("CC", "./counting", 1);
}

static void expect_printed(const char *printed, const char *compiles)
{
    cr_expect_str_eq(shell_expecting(0, "rouse run model.c --json -").err, printed);
    cr_expect_str_eq(read_file("compiles"), compiles);
}

Test(compiling, a_model_is_compiled_again_only_if_a_header_or_the_compiler_changes)
{
    use_counting_compiler();
    shell_expecting(0, "mkdir parts; echo '#define WORD \"one\"' >parts/word.h");
    write_file("model.c", sample("#include \"parts\\Word.H\"", "", "puts(WORD);"));
    expect_printed("one\n", "x");
    expect_printed("one\n", "x");
    write_file("parts/word.h", "#define WORD \"two\"\n");
    expect_printed("two\n", "xx");
    setenv("CC", "./counting -DANY", 1);
    expect_printed("two\n", "xxx");
    cr_expect_str_eq(shell("stat -c %a rouse; ls rouse | wc -l").out, "700\n3\n");
}

Test(compiling, a_header_named_by_a_macro_is_never_stale)
{
    use_counting_compiler();
    write_file("model.c", sample("#define NAME \"word.h\"\n#include NAME", "", "puts(WORD);"));
    write_file("word.h", "#define WORD \"one\"\n");
    expect_printed("one\n", "x");
    write_file("word.h", "#define WORD \"two\"\n");
    expect_printed("two\n", "xx");
}

Test(compiling, a_cache_that_is_missing_or_open_to_others_is_done_without)
{
    write_file("model.c", sample("", "", ""));
    shell_expecting(0, "mkdir temporary; export TMPDIR=$PWD/temporary XDG_CACHE_HOME=$PWD/model.c; rouse run model.c");
    shell_expecting(0, "mkdir -m 777 rouse; rouse run model.c && rmdir rouse temporary");
}

Test(compiling, the_cache_drops_what_is_longest_unused_and_what_was_abandoned)
{
    write_file("model.c", sample("", "", ""));
    shell_expecting(0, "mkdir -m 700 rouse rouse/rouse-build-abcdef; cd rouse;"
                       "truncate -s 20M 000000000000000a.so 000000000000000b.so;"
                       "touch -d 2001-01-01 *a.so rouse-build-abcdef; touch -d 2002-01-01 *b.so");
    shell_expecting(0, "rouse check model.c");
    cr_expect(!file_exists("rouse/000000000000000a.so") && file_exists("rouse/000000000000000b.so"));
    cr_expect(!file_exists("rouse/rouse-build-abcdef"));
}

Test(compiling, runs_may_fill_the_cache_at_once)
{
    write_file("model.c", sample("", "", ""));
    shell_expecting(0, "for n in 1 2 3; do rouse run model.c --json $n.json & done; wait");
    cr_expect_eq(finished_in(read_file("1.json")), 10);
    shell_expecting(0, "cmp 1.json 2.json && cmp 1.json 3.json && test $(ls rouse | wc -l) = 1");
}
