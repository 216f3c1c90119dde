/* Chooses the lengths of the inputs on one path, by the plan of entry/lengths.h: each length is a
 * path. Inputs that have values are taken whole. */
#ifndef PW_LANG_C_VM_CORE_LENGTHS_H
#define PW_LANG_C_VM_CORE_LENGTHS_H

#include "explore/target/target.h"
#include "lang/c/entry/lengths.h"

/* Part of a machine. A path that resumes from a checkpoint has the choices of the path before. */
typedef struct pw_c_chosen_lengths {
  pw_c_lengths plan;
  uint32_t chosen[PW_C_MOST_LENGTHS];
} pw_c_chosen_lengths;

/* Asks a path's first questions. False if the path has ended. */
bool pw_c_lengths_choose(pw_c_chosen_lengths *lengths, pw_path *path, pw_site site);
/* The n that the call is given, and how many elements an input has, on this path. */
uint64_t pw_c_lengths_size(const pw_c_chosen_lengths *lengths, const pw_path *path);
size_t pw_c_lengths_count(const pw_c_chosen_lengths *lengths, const pw_path *path, size_t input);
/* Cuts the witness's declared inputs, and its n, to what the path took. */
void pw_c_lengths_explain(const pw_c_chosen_lengths *lengths, const pw_path *path,
                          pw_witness *witness);

#endif
