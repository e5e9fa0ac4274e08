/* The event cases that are not sequences of commands. */
#ifndef CASES_EVENT_EVENT_H
#define CASES_EVENT_EVENT_H

#include "harness/expect.h"

void event_long_list_case(struct trial *trial);
void event_user_status_case(struct trial *trial);
void event_late_callback_case(struct trial *trial);
void event_release_case(struct trial *trial);

#endif
