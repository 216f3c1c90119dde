/* Bounds-checked reading of a chunk, and the compact encoding of operands. Whatever fails leaves
 * the loader by longjmp. */
#ifndef PW_LANG_BEAM_LOADER_READER_H
#define PW_LANG_BEAM_LOADER_READER_H

#include "lang/beam/loader/state.h"

/* "FILE: " and the message; the second also says that the file is damaged, and in which chunk. */
_Noreturn void pw_beam_loader_fail(pw_beam_loader *loader, const char *format, ...) PW_PRINTF(2, 3);
_Noreturn void pw_beam_loader_corrupt(pw_beam_loader *loader, const char *format, ...)
    PW_PRINTF(2, 3);
/* The next bytes, and the next big-endian number. */
const uint8_t *pw_beam_loader_take(pw_beam_loader *loader, size_t size);
uint32_t pw_beam_loader_number(pw_beam_loader *loader, size_t size);
/* These return their argument once it is checked. An index must be below `count`, and a count
 * must leave `least` bytes for each item. */
size_t pw_beam_loader_index(pw_beam_loader *loader, uint64_t index, size_t count, const char *what);
size_t pw_beam_loader_count(pw_beam_loader *loader, uint64_t count, size_t least);
/* A number of the compact encoding, and its tag, which is not the extended one. */
enum { PW_BEAM_COMPACT_NUMBER, PW_BEAM_COMPACT_INTEGER, PW_BEAM_COMPACT_ATOM };

uint64_t pw_beam_loader_compact(pw_beam_loader *loader, unsigned *tag);
pw_beam_operand pw_beam_loader_operand(pw_beam_loader *loader);
/* Whether the operand is the atom with this name. */
bool pw_beam_loader_is_atom(const pw_beam_loader *loader, pw_beam_operand operand,
                            const char *name);

#endif
