#include "harness/patience.h"

#include <dirent.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double shortest_step = 0.1;
/* A longer one means that we were not running either, as on a suspended machine. */
static const double longest_step = 1;

struct activity {
    double processor_seconds;
    bool runnable;
};

/* The next process or thread in a folder of /proc; 0 after the last. */
static pid_t next_id(DIR *folder)
{
    pid_t id = 0;
    for (const struct dirent *entry; !id && folder && (entry = readdir(folder));)
        id = (pid_t)strtol(entry->d_name, NULL, 10);
    return id;
}

/* proc(5): the state follows the name, which is in brackets and may hold more of them. */
static bool is_runnable(pid_t pid, pid_t thread)
{
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/task/%d/stat", pid, thread);
    FILE *file = fopen(text, "re");
    const char *state = file && fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
    if (file)
        fclose(file);
    return state && strncmp(state, ") R", 3) == 0;
}

static void add_process(struct activity *activity, pid_t pid)
{
    char path[32];
    clockid_t clock;
    if (clock_getcpuclockid(pid, &clock) == 0)
        activity->processor_seconds += seconds_on(clock);
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    DIR *threads = opendir(path);
    for (pid_t thread; !activity->runnable && (thread = next_id(threads));)
        activity->runnable = is_runnable(pid, thread);
    if (threads)
        closedir(threads);
}

/* A driver may be waiting for a compiler or linker that it has started. */
static struct activity activity_of(pid_t leader)
{
    struct activity activity = {0};
    DIR *processes = opendir("/proc");
    for (pid_t pid; (pid = next_id(processes));)
        if (pid == leader || getpgid(pid) == leader)
            add_process(&activity, pid);
    if (processes)
        closedir(processes);
    return activity;
}

struct patience patience_start(pid_t pid)
{
    return (struct patience){.pid = pid, .read_at = seconds_now(), .processor_seconds = INFINITY};
}

double patience_spend(struct patience *patience)
{
    double now = seconds_now(), step = fmin(now - patience->read_at, longest_step);
    if (step < shortest_step)
        return patience->spent;
    struct activity activity = activity_of(patience->pid);
    double given = fmax(activity.processor_seconds - patience->processor_seconds, 0);
    patience->spent += activity.runnable ? fmin(step, given) : step;
    patience->read_at = now;
    patience->processor_seconds = activity.processor_seconds;
    return patience->spent;
}
