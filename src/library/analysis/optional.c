#include "library/analysis/optional.h"

#include "library/analysis/output.h"

bool pw_analyse_output_if_built(const pw_settings *settings, const pw_client *client,
                                pw_error *error) {
#ifdef PW_HAS_PHP
  return pw_analyse_output(settings, client, error);
#else
  (void)settings;
  (void)client;
  return pw_languages_refuse_unbuilt(pw_languages_php.name, pw_languages_php.needs, error);
#endif
}
