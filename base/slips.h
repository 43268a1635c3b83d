/* The slips that people make in typing YAML: those that do no harm are mended, and the others named. */
#ifndef BASE_SLIPS_H
#define BASE_SLIPS_H

#include "base/document.h"

#include <yaml.h>

/* Turns the non-breaking and narrow spaces of pasted text into plain ones, and drops those of no width. */
void slips_make_spaces_plain(char *text);

/* Refuses an entry between braces that YAML has made out of a stray comma or a missing space. `before` may be NULL. */
bool slips_check_entry(const entry *before, const entry *current, rouse_problem *problem);

/* Records the parser's error with its likely cause, and returns false. */
bool slips_explain_syntax(const yaml_parser_t *parser, const document_source *source, rouse_problem *problem);

#endif
