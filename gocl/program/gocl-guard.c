/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-guard.h"

#include "gocl/memory/gocl-buffer-memory.h"
#include "gocl/memory/gocl-fill.h"
#include "gocl/program/gocl-range-private.h"
#include "gocl/util/gocl-limits.h"

/* Repeated, this byte and the 15 after it make small negative numbers of each floating-point type, which
 * both adding and scaling change. Each copy has its own, so that copying one zone to another shows. */
#define FIRST_FILLER 0xa5u
#define N_FILLERS 16u

/* A guarded copy of one buffer, or of several that overlap and must go on doing so. */
typedef struct
{
  guint index; /* of its first argument */
  gsize start; /* the span in the outermost parent */
  gsize end;
  gsize reach; /* where an element for each work-item would end */
  gboolean is_written;
  gsize before; /* the sizes of the zones */
  gsize after;
  guint8 filler;
  GoclMemory *memory;
} Copy;

typedef struct
{
  const GoclSignature *signature;
  const GoclArguments *arguments;
  cl_command_queue queue;
  Copy *copies;    /* by the index of the first argument */
  Copy **copy_for; /* by argument; NULL for one that is passed as it is */
} Guard;

static GoclMemory *
get_memory (const Guard *guard, guint index)
{
  const GoclArgument *argument = &guard->arguments->items[index];

  return argument->kind == GOCL_ARGUMENT_MEMORY || argument->kind == GOCL_ARGUMENT_IMAGE
             ? argument->memory
             : NULL;
}

static gsize
get_element_size (const Guard *guard, guint index)
{
  const GoclDataType *type = guard->signature->parameters[index].data_type;

  return type != NULL ? type->size : 1;
}

/* The address of shared virtual memory matters, an image would not follow a copy of its buffer, and
 * constant memory is too small for zones. */
static gboolean
can_be_copied (const Guard *guard, guint index)
{
  return guard->arguments->items[index].kind == GOCL_ARGUMENT_MEMORY &&
         guard->signature->parameters[index].kind == GOCL_PARAMETER_GLOBAL &&
         !gocl_buffer_memory_is_svm (get_memory (guard, index));
}

/* Gives @copy the argument at @index, and all that overlap it directly or through others. */
static void
join (Guard *guard, Copy *copy, guint index, gdouble n_items)
{
  GoclMemory *memory = get_memory (guard, index);
  gdouble reach = (gdouble) memory->origin + n_items * (gdouble) get_element_size (guard, index);

  guard->copy_for[index] = copy;
  copy->start = MIN (copy->start, memory->origin);
  copy->end = MAX (copy->end, memory->origin + memory->size);
  copy->reach = MAX (copy->reach, (gsize) MIN (reach, (gdouble) G_MAXSSIZE / 2));
  copy->is_written |= !guard->signature->parameters[index].is_const;

  for (guint i = 0; i < guard->arguments->length; i++)
    if (guard->copy_for[i] == NULL && can_be_copied (guard, i) &&
        gocl_memory_overlaps (memory, get_memory (guard, i)))
      join (guard, copy, i, n_items);
}

/* A buffer that overlaps one that cannot be copied must stay where it is too. */
static void
drop_if_bound (Guard *guard, const Copy *copy)
{
  gboolean is_bound = FALSE;

  for (guint i = 0; i < guard->arguments->length; i++)
    for (guint j = 0; guard->copy_for[i] == copy && j < guard->arguments->length; j++)
      is_bound |= get_memory (guard, j) != NULL && !can_be_copied (guard, j) &&
                  gocl_memory_overlaps (get_memory (guard, i), get_memory (guard, j));
  for (guint i = 0; is_bound && i < guard->arguments->length; i++)
    if (guard->copy_for[i] == copy)
      guard->copy_for[i] = NULL;
}

static void
plan_copies (Guard *guard, const GoclRange *range)
{
  gdouble n_items = 1;

  for (guint i = 0; i < 3; i++)
    n_items *= (gdouble) range->offset[i] + (gdouble) range->global[i];
  for (guint i = 0; i < guard->arguments->length; i++)
    if (guard->copy_for[i] == NULL && can_be_copied (guard, i))
      {
        guard->copies[i] = (Copy){ .index = i,
                                   .start = G_MAXSIZE,
                                   .filler = (guint8) (FIRST_FILLER + i % N_FILLERS) };
        join (guard, &guard->copies[i], i, n_items);
      }
  for (guint i = 0; i < guard->arguments->length; i++)
    if (guard->copy_for[i] == &guard->copies[i])
      drop_if_bound (guard, &guard->copies[i]);
}

/* The zone after the data takes in the two usual overruns: a range that is larger than the buffer, and
 * elements that are up to twice as large as the buffer's. The zone before it needs a sub-buffer. */
static gboolean
allocate (const Guard *guard, Copy *copy, GError **error)
{
  GoclContextState *context = get_memory (guard, copy->index)->context;
  gsize size = copy->end - copy->start;
  gsize wanted = MAX (size, copy->reach - MIN (copy->reach, copy->end)) + GOCL_MIN_GUARD_SIZE;

  copy->before = gocl_has_quirk (context, GOCL_QUIRK_NO_SUB_BUFFERS) ? 0 : GOCL_MIN_GUARD_SIZE;
  if (!gocl_context_state_check_size (context, "a buffer with guard zones",
                                      copy->before + size + GOCL_MIN_GUARD_SIZE, error))
    return FALSE;
  copy->after =
      MIN (MIN (wanted, GOCL_MAX_GUARD_SIZE), context->max_allocation_size - copy->before - size);
  copy->memory = gocl_memory_new (&gocl_buffer_memory_class, context, CL_MEM_READ_WRITE,
                                  copy->before + size + copy->after);
  return gocl_memory_realize (copy->memory, guard->queue, TRUE, error) &&
         gocl_cl_check (gocl_fill_enqueue (&(GoclFill){ copy->memory, 0, copy->memory->size,
                                                        &copy->filler, 1, NULL },
                                           guard->queue, NULL),
                        error, "fill its guard zones");
}

/* Where the argument at @index starts in its copy. */
static gsize
get_offset (const Guard *guard, guint index)
{
  return guard->copy_for[index]->before + get_memory (guard, index)->origin -
         guard->copy_for[index]->start;
}

static gboolean
transfer (const Guard *guard, guint index, gboolean is_back, GError **error)
{
  GoclMemory *memory = get_memory (guard, index);
  cl_mem own = memory->handle, guarded = guard->copy_for[index]->memory->handle;
  gsize offset = get_offset (guard, index);

  return memory->size == 0 ||
         gocl_cl_check (is_back ? clEnqueueCopyBuffer (guard->queue, guarded, own, offset, 0,
                                                       memory->size, 0, NULL, NULL)
                                : clEnqueueCopyBuffer (guard->queue, own, guarded, 0, offset,
                                                       memory->size, 0, NULL, NULL),
                        error, "copy it for checked mode");
}

/* The substitute reaches to the end of the copy, so that a driver which checks bounds lets the kernel
 * into the zone. */
static gboolean
substitute (const Guard *guard, guint index, GoclArgument *argument, GError **error)
{
  Copy *copy = guard->copy_for[index];
  gsize offset;

  if ((copy->memory == NULL && !allocate (guard, copy, error)) ||
      !transfer (guard, index, FALSE, error))
    return FALSE;
  offset = get_offset (guard, index);
  gocl_memory_unref (argument->memory);
  argument->memory =
      offset > 0
          ? gocl_buffer_memory_new_sub_buffer (copy->memory, CL_MEM_READ_WRITE, offset, -1, error)
          : gocl_memory_ref (copy->memory);
  return argument->memory != NULL &&
         gocl_memory_realize (argument->memory, guard->queue, FALSE, error);
}

/* Of the arguments that share @copy, the writable one that lies nearest to the zone. */
static guint
find_writer (const Guard *guard, const Copy *copy, gboolean is_after)
{
  guint best = copy->index;
  gsize least = G_MAXSIZE;

  for (guint i = 0; i < guard->arguments->length; i++)
    if (guard->copy_for[i] == copy && !guard->signature->parameters[i].is_const)
      {
        GoclMemory *memory = get_memory (guard, i);
        gsize distance =
            is_after ? copy->end - memory->origin - memory->size : memory->origin - copy->start;

        best = distance < least ? i : best;
        least = MIN (least, distance);
      }
  return best;
}

/* @position is that of a changed byte in @copy. */
static gboolean
report (const Guard *guard, const Copy *copy, gsize position, GError **error)
{
  gboolean is_after = position >= copy->before;
  guint index = find_writer (guard, copy, is_after);
  gssize offset = (gssize) position - (gssize) get_offset (guard, index);
  gssize unit = (gssize) get_element_size (guard, index);
  gssize element = is_after ? offset / unit : -((unit - 1 - offset) / unit);

  gocl_fail (error, GOCL_ERROR_OUT_OF_BOUNDS,
             "the kernel wrote %s the buffer, at byte offset %" G_GSSIZE_FORMAT
             " (element %" G_GSSIZE_FORMAT "). The buffer has %" G_GSIZE_FORMAT " bytes",
             is_after ? "past the end of" : "before the start of", element * unit, element,
             get_memory (guard, index)->size);
  return gocl_signature_prefix_error (guard->signature, index, error);
}

/* Reports the changed byte that is nearest to the data. */
static gboolean
check_zone (const Guard *guard, const Copy *copy, gboolean is_after, GError **error)
{
  gsize size = is_after ? copy->after : copy->before;
  gsize start = is_after ? copy->memory->size - size : 0;
  g_autofree guint8 *zone = g_try_malloc (size);
  cl_int status = size == 0 ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;

  if (zone != NULL)
    status = clEnqueueReadBuffer (guard->queue, copy->memory->handle, CL_TRUE, start, size, zone, 0,
                                  NULL, NULL);
  if (!gocl_cl_check (status, error, "check the guard zones of the kernel '%s'",
                      guard->signature->name))
    return FALSE;

  for (gsize i = 0; zone != NULL && i < size; i++)
    if (zone[is_after ? i : size - 1 - i] != copy->filler)
      return report (guard, copy, start + (is_after ? i : size - 1 - i), error);
  return TRUE;
}

static gboolean
run (const Guard *guard,
     GoclArguments *substitutes,
     GoclGuardedFunc func,
     gpointer data,
     GError **error)
{
  for (guint i = 0; i < substitutes->length; i++)
    if (guard->copy_for[i] != NULL && !substitute (guard, i, &substitutes->items[i], error))
      return gocl_signature_prefix_error (guard->signature, i, error);
  if (!func (substitutes, data, error))
    return FALSE;

  for (guint i = 0; i < substitutes->length; i++)
    if (guard->copies[i].memory != NULL && guard->copies[i].is_written &&
        !(check_zone (guard, &guard->copies[i], TRUE, error) &&
          check_zone (guard, &guard->copies[i], FALSE, error)))
      return FALSE;
  for (guint i = 0; i < substitutes->length; i++)
    if (guard->copy_for[i] != NULL && !guard->signature->parameters[i].is_const &&
        !transfer (guard, i, TRUE, error))
      return gocl_signature_prefix_error (guard->signature, i, error);
  return TRUE;
}

gboolean
gocl_guard_run (const GoclSignature *signature,
                const GoclArguments *arguments,
                const GoclRange *range,
                cl_command_queue queue,
                GoclGuardedFunc func,
                gpointer data,
                GError **error)
{
  g_autofree Copy *copies = g_new0 (Copy, arguments->length);
  g_autofree Copy **copy_for = g_new0 (Copy *, arguments->length);
  g_autoptr (GoclArguments) substitutes = gocl_arguments_copy (arguments);
  Guard guard = { signature, arguments, queue, copies, copy_for };
  gboolean ok;
  cl_int status;

  plan_copies (&guard, range);
  ok = run (&guard, substitutes, func, data, error);
  status = clFinish (queue);
  for (guint i = 0; i < arguments->length; i++)
    g_clear_pointer (&copies[i].memory, gocl_memory_unref);
  return ok && gocl_cl_check (status, error, "complete the kernel '%s'", signature->name);
}
