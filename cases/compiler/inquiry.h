/* What follows a finding: the kernel is reduced, and shown unless the case has shown the same one. */
#ifndef CASES_COMPILER_INQUIRY_H
#define CASES_COMPILER_INQUIRY_H

#include "cases/compiler/finding.h"
#include "harness/result.h"

/* A try that decides no verdict by hanging gets this part of --timeout. */
enum { HASTE = 12 };

/* What a case may still spend on reduction. Counting builds gives the same kernel on any host; the time is
 * there for slow devices and for hangs. */
struct inquiries {
    unsigned builds_left;
    double seconds_left;
    uint64_t shown[MOST_FAILURES];
    unsigned shown_count;
};

/* `finding` is that of the specimen in a program of its own. */
void inquiry_hold(struct trial *trial, struct inquiries *inquiries, struct specimen *specimen,
                  const char *options, struct finding finding);
/* After a crash, a hang or a refused call: whether the device still runs a kernel that does next to nothing.
 */
bool inquiry_device_works(struct trial *trial);

#endif
