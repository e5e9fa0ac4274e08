#include "harness/dispatch.h"

#include "harness/blame.h"
#include "harness/command.h"
#include "harness/criterion.h"
#include "harness/greeting.h"
#include "harness/process.h"
#include "harness/supervisor.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct slot {
    struct channel channel;
    struct job *job;
    size_t device;
};

struct dispatcher {
    struct ledger *ledger;
    struct queue queue;
    struct slot *slots;
    size_t count, connected;
    int listener, signals;
    pid_t criterion;
};

enum { POLL_SIGNALS, POLL_LISTENER, POLL_SLOTS };

static void greet(struct dispatcher *dispatcher)
{
    const struct options *options = dispatcher->queue.plan->options;
    struct ucred peer = {0};
    int fd = accept4(dispatcher->listener, NULL, NULL, SOCK_CLOEXEC);
    /* Anyone on this machine can reach an abstract socket. */
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) != 0 ||
        peer.uid != geteuid() || dispatcher->connected == dispatcher->count) {
        close(fd);
        return;
    }
    json_send(fd, greeting_pack(options, dispatcher->ledger->journal->folder));
    dispatcher->slots[dispatcher->connected] =
        (struct slot){.channel.fd = fd, .device = dispatcher->connected};
    dispatcher->connected++;
}

static void hand_out(struct dispatcher *dispatcher)
{
    for (struct slot *slot = dispatcher->slots; slot < dispatcher->slots + dispatcher->connected; slot++)
        if (!slot->job && (slot->job = queue_take(&dispatcher->queue, slot, slot->device))) {
            slot->device = slot->job->device;
            if (slot->job->count)
                ledger_start(dispatcher->ledger, slot->job->units + slot->job->next,
                             slot->job->count - slot->job->next);
            json_send(slot->channel.fd, queue_request(&dispatcher->queue, slot->job));
        }
}

static void listen_to(struct dispatcher *dispatcher, struct slot *slot)
{
    if (!channel_fill(&slot->channel))
        fatal("a supervising process was killed; the finished results are in %s",
              dispatcher->ledger->journal->path);
    for (json_t *event; slot->job && (event = channel_next(&slot->channel)); json_decref(event))
        if (blame_event(&dispatcher->queue, dispatcher->ledger, slot->job, event))
            slot->job = NULL;
}

static void start_supervisors(struct dispatcher *dispatcher)
{
    long number;
    dispatcher->listener = supervisor_listen(&number);
    dispatcher->slots = arena_alloc(&dispatcher->queue.arena, dispatcher->count, sizeof *dispatcher->slots);
    dispatcher->criterion = criterion_start_supervisors(dispatcher->count, number);
}

/* A supervisor whose socket closes kills its worker and ends, also when this process was killed. */
static void stop_supervisors(struct dispatcher *dispatcher)
{
    close(dispatcher->listener);
    for (size_t i = 0; i < dispatcher->connected; i++)
        channel_close(&dispatcher->slots[i].channel);
}

static int serve(struct dispatcher *dispatcher)
{
    struct pollfd *fds = arena_alloc(&dispatcher->queue.arena, POLL_SLOTS + dispatcher->count, sizeof *fds);
    fds[POLL_SIGNALS] = (struct pollfd){dispatcher->signals, POLLIN, 0};
    fds[POLL_LISTENER] = (struct pollfd){dispatcher->listener, POLLIN, 0};
    while (dispatcher->queue.pending) {
        size_t watched = dispatcher->connected;
        for (size_t i = 0; i < watched; i++)
            fds[POLL_SLOTS + i] = (struct pollfd){dispatcher->slots[i].channel.fd, POLLIN, 0};
        if (poll(fds, POLL_SLOTS + watched, 200) == 0 && waitpid(dispatcher->criterion, NULL, WNOHANG) != 0)
            fatal("Criterion could not start its workers; it needs a writable /tmp and /dev/shm");
        struct signalfd_siginfo caught;
        if (fds[POLL_SIGNALS].revents && read(dispatcher->signals, &caught, sizeof caught) > 0)
            return (int)caught.ssi_signo;
        for (size_t i = 0; i < watched; i++)
            if (fds[POLL_SLOTS + i].revents)
                listen_to(dispatcher, &dispatcher->slots[i]);
        if (fds[POLL_LISTENER].revents)
            greet(dispatcher);
        hand_out(dispatcher);
        journal_sync(dispatcher->ledger->journal, false);
        console_progress(&dispatcher->ledger->console);
    }
    return 0;
}

static sigset_t stopping_signals(void)
{
    sigset_t signals;
    struct sigaction hangup;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as nohup leaves it */
        sigaddset(&signals, SIGHUP);
    return signals;
}

struct dispatch_end dispatch_supervised(const struct plan *plan, struct ledger *ledger)
{
    struct dispatcher dispatcher = {.ledger = ledger, .queue = queue_make(plan)};
    if (dispatcher.queue.pending == 0) {
        queue_free(&dispatcher.queue);
        return (struct dispatch_end){0};
    }
    dispatcher.count =
        plan->options->jobs < dispatcher.queue.pending ? plan->options->jobs : dispatcher.queue.pending;
    start_supervisors(&dispatcher);
    sigset_t signals = stopping_signals(), before;
    sigprocmask(SIG_BLOCK, &signals, &before);
    dispatcher.signals = signalfd(-1, &signals, SFD_CLOEXEC);
    int stopped_by = serve(&dispatcher);
    stop_supervisors(&dispatcher);
    blame_flush(plan, ledger);
    close(dispatcher.signals);
    if (!stopped_by) /* otherwise they stay blocked, so that a second Ctrl-C cannot cut the journal's end */
        sigprocmask(SIG_SETMASK, &before, NULL);
    queue_free(&dispatcher.queue);
    return (struct dispatch_end){stopped_by, dispatcher.criterion};
}

void dispatch_await(struct dispatch_end end)
{
    if (end.criterion)
        waitpid(end.criterion, NULL, 0);
}
