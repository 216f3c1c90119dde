#include "lang/beam/session/linkage.h"

#include "lang/beam/bif/bifs.h"
#include "lang/beam/ets/bifs.h"
#include "lang/beam/foreign/treatment.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/node/bifs.h"
#include "lang/beam/regex/bifs.h"

static const pw_beam_bif *const families[] = {pw_beam_bifs_control,
                                              pw_beam_bifs_reflection,
                                              pw_beam_bifs_numbers,
                                              pw_beam_bifs_math,
                                              pw_beam_bifs_lists,
                                              pw_beam_bifs_tuples,
                                              pw_beam_bifs_maps,
                                              pw_beam_bifs_tests,
                                              pw_beam_bifs_binary,
                                              pw_beam_bifs_binary_search,
                                              pw_beam_bifs_iolists,
                                              pw_beam_bifs_unicode,
                                              pw_beam_bifs_text_atoms,
                                              pw_beam_bifs_text_integers,
                                              pw_beam_bifs_text_floats,
                                              pw_beam_bifs_checksums,
                                              pw_beam_bifs_hashes,
                                              pw_beam_bifs_external,
                                              pw_beam_bifs_processes,
                                              pw_beam_bifs_process_info,
                                              pw_beam_bifs_timers,
                                              pw_beam_bifs_node,
                                              pw_beam_bifs_settings,
                                              pw_beam_bifs_atomics,
                                              pw_beam_bifs_regex,
                                              pw_beam_bifs_ets_tables,
                                              pw_beam_bifs_ets_objects,
                                              pw_beam_bifs_ets_select,
                                              NULL};

const pw_beam_linkage pw_beam_standard_linkage = {pw_beam_handlers, families, pw_beam_is_withheld};
