#include "fuzz/checksums.h"

#include "base/tunables.h"

#include <string.h>

static pw_checksum *find_checksum(pw_campaign *campaign, uint32_t site) {
  for (size_t i = 0; i < campaign->checksum_count; i++)
    if (campaign->checksums[i].site == site) return &campaign->checksums[i];
  return NULL;
}

/* A count or a position is small, and a sum is not. */
static bool looks_like_sum(const pw_comparison *comparison) {
  if (comparison->is_constant || comparison->sizes[0] != comparison->sizes[1]) return false;
  if (!comparison->is_number) return comparison->sizes[0] >= sizeof(uint32_t);
  uint64_t numbers[2] = {0};
  for (size_t side = 0; side < 2; side++)
    memcpy(&numbers[side], comparison->operands[side], comparison->sizes[side]);
  return (numbers[0] ^ numbers[1]) > UINT8_MAX;
}

/* One that has been given up gets another trial each time that the runs have doubled. */
void pw_checksums_consider(pw_campaign *campaign, const pw_comparison *comparison) {
  const uint64_t *given_up_at = pw_map_find(&campaign->former_checksums, comparison->site);
  if (campaign->checksum_count < PW_MOST_WATCHED && PW_TUNED(fuzz_most_repairs) &&
      looks_like_sum(comparison) && !find_checksum(campaign, comparison->site) &&
      !(given_up_at && pw_campaign_runs(campaign) < 2 * *given_up_at))
    campaign->checksums[campaign->checksum_count++] = (pw_checksum){.site = comparison->site};
}

void pw_checksums_count(pw_campaign *campaign, uint32_t site, bool is_repaired) {
  pw_checksum *checksum = find_checksum(campaign, site);
  if (!checksum) return;
  checksum->repairs += is_repaired;
  if (++checksum->failures < PW_TUNED(fuzz_checksum_trial) ||
      2 * checksum->repairs >= checksum->failures)
    return;
  *pw_map_at(&campaign->former_checksums, site) = pw_campaign_runs(campaign);
  *checksum = campaign->checksums[--campaign->checksum_count];
}

static double gains_per_run(const pw_campaign *campaign, pw_origin origin) {
  return (double)(campaign->gains[origin] + 1) / (double)(campaign->runs[origin] + 1);
}

void pw_checksums_watch(const pw_campaign *campaign, const pw_comparison *failed,
                        size_t failed_count, pw_random *random, pw_batch *batch) {
  double odds =
      gains_per_run(campaign, PW_ORIGIN_REPAIR) / gains_per_run(campaign, PW_ORIGIN_HAVOC);
  double drawn = (double)pw_random_below(random, UINT32_MAX) / UINT32_MAX;
  batch->watched_count = 0;
  for (const pw_checksum *checksum = campaign->checksums;
       checksum < campaign->checksums + campaign->checksum_count; checksum++) {
    bool is_passed = true;
    for (size_t i = 0; i < failed_count; i++) is_passed &= failed[i].site != checksum->site;
    if (drawn < odds || (is_passed && drawn < PW_TUNED(fuzz_passed_checksum_share)))
      batch->watched[batch->watched_count++] = checksum->site;
  }
}
