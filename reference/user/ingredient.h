/* Parses what follows "arg_in:" or "arg_out:" in a test file. */
#ifndef REFERENCE_USER_INGREDIENT_H
#define REFERENCE_USER_INGREDIENT_H

#include "reference/user/recipe.h"

void ingredient_scan(struct scanner *scanner, struct recipe *recipe, bool is_output, unsigned line);
/* A formula's text. Only a swept recipe may have variables. */
const char *formula_scan_text(struct scanner *scanner, struct recipe *recipe);
bool truth_scan(struct scanner *scanner);

#endif
