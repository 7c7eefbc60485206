/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A command: anything that ends later, once, with a result or an error. It is executed by a
 * queue's worker (enqueue), by a job thread (run_on_host), or by nobody (user events and joins).
 *
 * A constructor always returns a command. If its arguments are invalid, it sets validation_error. How
 * that is reported depends on how the command is issued: see gocl-scheduler.h and gocl-task.h. */

#pragma once

#include "gocl/driver/gocl-cl.h"
#include "gocl/driver/gocl-event-wait.h"
#include "gocl/engine/gocl-cost.h"
#include "gocl/engine/gocl-engine-types.h"
#include "gocl/engine/gocl-failure.h"

typedef enum
{
  GOCL_ACCESS_READ = 1 << 0,
  GOCL_ACCESS_READ_WRITE = 1 << 1,    /* reads and writes */
  GOCL_ACCESS_WRITE_PARTIAL = 1 << 2, /* writes a part, and reads nothing */
  GOCL_ACCESS_WRITE_DISCARD = 1 << 3, /* writes all of it, and reads nothing */
  GOCL_ACCESS_WRITING =
      GOCL_ACCESS_READ_WRITE | GOCL_ACCESS_WRITE_PARTIAL | GOCL_ACCESS_WRITE_DISCARD,
} GoclAccessMode;

typedef struct
{
  GoclMemory *memory;
  GoclAccessMode mode;
} GoclAccess;

typedef enum
{
  /* Enqueueing holds the thread until the queue's earlier commands are done, so it waits for that. */
  GOCL_COMMAND_BLOCKS = 1 << 0,
  /* It uses memory that the application reuses once it has ended, so a late cancellation is
   * reported only when the device is done. Goes with GOCL_COMMAND_BLOCKS, to keep that short. */
  GOCL_COMMAND_BORROWS_HOST = 1 << 1,
  /* It computes a new value, such as an array, and the application sees that value and not the command.
   * So a cancellation poisons its output too, and whatever needs the output then fails with the code
   * of that cancellation, or of a lack of memory. */
  GOCL_COMMAND_MAKES_VALUE = 1 << 2,
  /* It follows all that was issued on its queue before it. */
  GOCL_COMMAND_MARKER = 1 << 3,
  /* All that is issued on its queue later follows it. Goes with GOCL_COMMAND_MARKER. */
  GOCL_COMMAND_BARRIER = 1 << 4,
  /* Its new memory is not zeroed, so allocating that need not wait for the queue to be idle. */
  GOCL_COMMAND_ALLOCATES_EARLY = 1 << 5,
  /* It touches no memory of the host, unless one of its memory objects lives there. */
  GOCL_COMMAND_STAYS_ON_DEVICE = 1 << 6,
  /* It may be cancelled before it reaches the memory that it overwrites, which must then still have its
   * earlier content, or its zeros. */
  GOCL_COMMAND_MAY_STOP_EARLY = 1 << 7,
  /* It moves so few bytes that it needs no measurement to count as brief. */
  GOCL_COMMAND_IS_SMALL = 1 << 8,
} GoclCommandFlags;

typedef enum
{
  GOCL_STAGE_NEW,
  GOCL_STAGE_BLOCKED,   /* waits for other commands */
  GOCL_STAGE_READY,     /* waits for a thread */
  GOCL_STAGE_STARTED,   /* a thread has it */
  GOCL_STAGE_IN_FLIGHT, /* the driver has it, and the same queue may take its followers */
  GOCL_STAGE_RETIRED,   /* nothing works on it, and it holds nothing but its outcome */
} GoclStage;

/* Known at the latest on retirement, but earlier if the command is cancelled or something
 * that it depends on fails. */
typedef enum
{
  GOCL_OUTCOME_PENDING,
  GOCL_OUTCOME_SUCCEEDED,
  GOCL_OUTCOME_FAILED,
  GOCL_OUTCOME_CANCELLED,
  GOCL_OUTCOME_DEPENDENCY_FAILED, /* by something it depends on */
} GoclOutcome;

typedef struct
{
  gsize instance_size;
  const gchar *noun;     /* for messages: "read" */
  const gchar *category; /* for the timeline, if that is not the noun */

  /* Hands it to the driver, with its memory ready. Leaves @event NULL if nothing is left to await. */
  gboolean (*enqueue) (GoclCommand *command,
                       cl_command_queue queue,
                       cl_event *event,
                       GError **error);
  /* Does the whole work on a job thread. */
  gboolean (*run_on_host) (GoclCommand *command, GError **error);
  /* Replaces the usual check that its memory is not mapped. May be NULL. It is the last check, so a
   * command that passes is issued. */
  gboolean (*admit_locked) (GoclCommand *command, GError **error);
  /* What it works on, for messages: a kernel's name. May be NULL. Not called after clear. */
  const gchar *(*get_name) (GoclCommand *command);
  /* Drops what it holds. Called once, unlocked, on any thread, and never while the driver has it. */
  void (*clear) (GoclCommand *command);
} GoclCommandClass;

/* An edge from a command to one that must come after it. The edge holds that follower. */
typedef struct
{
  GoclCommand *follower;
  guint is_wait : 1; /* from a wait list, so it carries failure; otherwise it only orders */
  guint is_released : 1;
  guint leader_index : 30; /* in the follower's leaders, until the edge is released */
} GoclEdge;

/* A request to be notified of the outcome. */
typedef struct _GoclWaiter GoclWaiter;

struct _GoclWaiter
{
  GList link; /* its data is NULL unless it is waiting */
  void (*notify_locked) (GoclWaiter *waiter);
};

struct _GoclCommand
{
  const GoclCommandClass *klass;
  gatomicrefcount refs;

  /* Set before it is issued. The worker, its context and the memory are held until it retires. */
  GoclCommandFlags flags;
  GError *validation_error;
  GoclCommand *prerequisite; /* held, or NULL: one more item of its wait list, such as a build */
  GBytes *borrowed;          /* the host memory that it reads or writes, or NULL; atomic */
  GoclWorker *worker;
  GoclAccess *accesses;
  guint n_accesses;
  gboolean is_worth_polling; /* by the main loop that awaits it */
  gsize early_size;          /* what it may allocate with GOCL_COMMAND_ALLOCATES_EARLY */
  guint64 size;              /* for the timeline: bytes moved, or work-items */
  gint64 issued_at;          /* 0 unless there is a timeline */

  /* A command that runs kernels points to the measured time of its kind. Commands with equal keys are
   * taken to do the same work for each unit of size, so the key is a hash of the scalar arguments.
   * A command without a cost is taken to move @size bytes. */
  GoclCost *cost;
  guint64 cost_key;

  /* If a command with a cost has steps, "enqueue" is called for each slice of them, and enqueues
   * step_count steps from first_step on. See gocl-slice.h. */
  guint64 n_steps;
  guint64 first_step;
  guint64 step_count;

  /* The engine lock guards these. Once is_published is set, which is atomic, outcome and failure never
   * change. */
  guint n_waits; /* unreleased edges that lead here, of each kind */
  guint n_holds;
  gint is_published;
  guint8 stage;   /* GoclStage */
  guint8 outcome; /* GoclOutcome */
  guint8 cancel_is_deferred;
  guint64 serial; /* the order of issue */
  GoclFailure *failure;
  GoclEdge *edges; /* first_edge, until there is a second */
  GoclEdge first_edge;
  guint n_edges;
  guint n_leaders;
  GoclCommand *
      *leaders; /* what it waits for, not held; an item is NULL once its edge is released */
  GoclCommand *first_leader;
  gint priority;
  guint64 n_steps_done;
  GList ready_link; /* the data is NULL unless it is in its worker's ready list */
  guint64 ready_serial;
  GQueue waiters;
  GoclCommand *next_due;
  GList open_link; /* in its worker's open commands; the data is NULL otherwise */

  /* These belong to the thread that executes it. Others may read the result after success. */
  GoclCommand *next;      /* among the worker's commands in flight */
  GoclCommand *whole;     /* if this is a slice: its command, which retires after it */
  gdouble size_in_flight; /* the part of its size that was enqueued last */
  gdouble expected_time;  /* of that, in microseconds */
  gboolean is_cleared;
  gint64 enqueued_at; /* if issued_at is set */
  cl_event event;
  GArray *parts;    /* see gocl_command_add_part() */
  GoclTimes *times; /* if its queue profiles, and the driver has told */
  gpointer result;
  GDestroyNotify result_free;
};

/* There is room for @max_accesses calls of gocl_command_add_access(). */
gpointer gocl_command_new (const GoclCommandClass *klass, guint max_accesses);

/* A command that only fails, with @validation_error, which it takes. */
GoclCommand *gocl_command_new_invalid (GError *validation_error);

/* A command that succeeds when its wait list has. */
GoclCommand *gocl_command_new_join (void);

/* The "enqueue" of a command that only takes its turn on a queue. */
gboolean gocl_command_enqueue_nothing (GoclCommand *command,
                                       cl_command_queue queue,
                                       cl_event *event,
                                       GError **error);

/* A command that does nothing, after all earlier ones on @worker have ended, however they end. */
GoclCommand *gocl_command_new_marker (GoclWorker *worker, gboolean is_barrier);

GoclCommand *gocl_command_ref (GoclCommand *command);
void gocl_command_unref (GoclCommand *command);
void gocl_command_unref_locked (GoclCommand *command);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclCommand, gocl_command_unref)

void gocl_command_set_worker (GoclCommand *command, GoclWorker *worker);

/* Gives @command a worker, unless it has one. The command is invalid if that worker cannot reach
 * @memory. */
gboolean gocl_command_assign_worker (GoclCommand *command, GoclWorker *worker, GoclMemory *memory);

/* Says that @command, which has its worker, reads or writes ordinary host memory. */
void gocl_command_note_host_memory (GoclCommand *command);

void gocl_command_add_access (GoclCommand *command, GoclMemory *memory, GoclAccessMode mode);
void gocl_command_set_result (GoclCommand *command, gpointer result, GDestroyNotify result_free);

/* For a command of several OpenCL commands, its parts: where the event of one before the last goes, or
 * NULL if that is not needed. The command fails if any part does, and its times begin with the first. */
cl_event *gocl_command_add_part (GoclCommand *command);

/* The error of the first part that has failed, or CL_SUCCESS. All parts must have ended. */
cl_int gocl_command_check_parts (GoclCommand *command);

/* Drops the borrowed memory, which the driver must not be using. */
void gocl_command_return_borrowed (GoclCommand *command);

/* Drops the borrowed memory and what the class holds, if that is still to do. */
void gocl_command_clear (GoclCommand *command);

/* Drops that, the memory and the worker. */
void gocl_command_release (GoclCommand *command);

static inline gboolean
gocl_command_is_published (GoclCommand *command)
{
  return g_atomic_int_get (&command->is_published);
}

/* "the kernel 'blur'", or "the read". */
gchar *gocl_command_describe (GoclCommand *command);
