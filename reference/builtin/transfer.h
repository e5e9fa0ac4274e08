/* References for what moves values without computing on them: conversions, reinterpretation, loads and
 * stores, and rearranging lanes. Their operations are put together by hand, not from a signature. */
#ifndef REFERENCE_BUILTIN_TRANSFER_H
#define REFERENCE_BUILTIN_TRANSFER_H

#include "reference/builtin/operation.h"

/* Each element of the argument in the result's type. */
extern const struct function conversion, half_conversion;
/* The argument's bytes. */
extern const struct function reinterpretation;

/* These work in a window of three vectors. The argument after it holds an offset in vectors (bit 7) and a
 * shift of the pointer in elements (the bits below). A store's third argument is the data, and its result is
 * the whole window afterwards. */
enum { WINDOW_VECTORS = 3 };
extern const struct function window_load, window_store, half_window_load, half_window_store;

/* The last argument holds a lane of the others for each element of the result; only its low bits count. */
extern const struct function lane_choice;
/* The operation's `pattern` holds the same. */
extern const struct function swizzle, colour_swizzle, literal;

#endif
