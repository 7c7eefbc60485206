/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-buffer-memory.h"

#include "gocl/memory/gocl-fill.h"
#include "gocl/memory/gocl-sub-buffer.h"
#include "gocl/util/gocl-fork.h"
#include "gocl/util/gocl-reaper.h"

#define ACCESS_FLAGS (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY)

typedef struct
{
  GoclContextState *context;
  gpointer data;
} SvmBlock;

/* OpenCL has no empty buffers. */
static gsize
get_allocation_size (GoclMemory *memory)
{
  return MAX (memory->size, 1);
}

static gsize
get_alignment (GoclContextState *context)
{
  gsize alignment = 1;

  for (guint i = 0; i < context->n_devices; i++)
    alignment = MAX (alignment, context->devices[i].info->base_alignment);
  return alignment;
}

static gboolean
check_allocation (GoclMemory *memory, cl_int status, GError **error)
{
  return gocl_cl_check_allocation (status, "a buffer", memory->size, error);
}

static gboolean
create_over_storage (GoclMemory *memory, GError **error)
{
  cl_int status;

  memory->handle =
      gocl_allocate_buffer_over (memory->context, memory->flags, memory->storage, &status);
  return check_allocation (memory, status, error);
}

static gboolean
create_buffer (GoclMemory *memory, GError **error)
{
  cl_int status;

  memory->handle = gocl_allocate_mappable_buffer (memory->context, memory->flags, memory->size,
                                                  &memory->storage, &status);
  return check_allocation (memory, status, error);
}

cl_int
gocl_buffer_memory_zero (GoclMemory *memory, cl_command_queue queue, cl_event *event)
{
  GoclFill fill = {
    .buffer = memory, .size = get_allocation_size (memory), .pattern = "", .pattern_size = 1
  };

  return gocl_fill_enqueue (&fill, queue, event);
}

const GoclMemoryClass gocl_buffer_memory_class = {
  .instance_size = sizeof (GoclMemory),
  .noun = "buffer",
  .create = create_buffer,
  .initialize = gocl_buffer_memory_zero,
};

/* PoCL runs kernels on whatever address it is given, and their vector loads fault if that is not
 * aligned. Such memory is mirrored, as it is for a device with memory of its own. */
static gboolean
create_over_bytes (GoclMemory *memory, GError **error)
{
  gpointer host = (gpointer) g_bytes_get_data (memory->storage, NULL);
  cl_int status;

  if (GPOINTER_TO_SIZE (host) % get_alignment (memory->context) == 0 &&
      gocl_context_works_on_host (memory->context, CL_DEVICE_TYPE_ALL))
    return create_over_storage (memory, error);

  memory->handle = clCreateBuffer (memory->context->handle, memory->flags | CL_MEM_COPY_HOST_PTR,
                                   memory->size, host, &status);
  return check_allocation (memory, status, error);
}

GoclMemory *
gocl_buffer_memory_new_over_bytes (GoclContextState *context, cl_mem_flags flags, GBytes *bytes)
{
  static const GoclMemoryClass klass = { .instance_size = sizeof (GoclMemory),
                                         .noun = "buffer",
                                         .create = create_over_bytes };
  GoclMemory *memory;

  if (g_bytes_get_size (bytes) == 0)
    return gocl_memory_new (&gocl_buffer_memory_class, context, flags, 0);

  memory = gocl_memory_new (&klass, context, flags, g_bytes_get_size (bytes));
  memory->storage = g_bytes_ref (bytes);
  return memory;
}

/* NVIDIA fails to allocate shared virtual memory while another thread frees some. */
static GMutex svm_mutex;

static gpointer
allocate_svm (GoclMemory *memory)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&svm_mutex);

  return clSVMAlloc (memory->context->handle, memory->flags, get_allocation_size (memory), 0);
}

static void
free_svm (gpointer data)
{
  g_autofree SvmBlock *block = data;

  g_mutex_lock (&svm_mutex);
  clSVMFree (block->context->handle, block->data);
  g_mutex_unlock (&svm_mutex);
  gocl_context_state_unref (block->context);
}

static void
free_svm_later (gpointer block)
{
  gocl_reaper_add (free_svm, block);
}

/* A buffer that uses an SVM address as its host pointer has that memory as its storage. */
static gboolean
create_svm (GoclMemory *memory, GError **error)
{
  if (memory->storage == NULL)
    {
      SvmBlock block = { memory->context, allocate_svm (memory) };

      if (block.data == NULL)
        return check_allocation (memory, CL_MEM_OBJECT_ALLOCATION_FAILURE, error);
      gocl_context_state_ref (block.context);
      memory->host = block.data;
      memory->storage =
          g_bytes_new_with_free_func (block.data, get_allocation_size (memory), free_svm_later,
                                      g_memdup2 (&block, sizeof block));
    }
  return create_over_storage (memory, error);
}

static const GoclMemoryClass svm_class = {
  .instance_size = sizeof (GoclMemory),
  .noun = "buffer",
  .create = create_svm,
  .initialize = gocl_buffer_memory_zero,
};

GoclMemory *
gocl_buffer_memory_new_svm (GoclContextState *context,
                            cl_mem_flags flags,
                            gsize size,
                            GError **error)
{
  for (guint i = 0; i < context->n_devices; i++)
    if (!context->devices[i].info->supports_svm)
      {
        gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "%s has no shared virtual memory",
                   context->devices[i].info->name);
        return NULL;
      }
  return gocl_memory_new (&svm_class, context, flags, size);
}

gboolean
gocl_buffer_memory_is_svm (GoclMemory *memory)
{
  return gocl_memory_get_root (memory)->klass == &svm_class;
}

guint64
gocl_buffer_memory_get_address_sync (GoclMemory *memory, GError **error)
{
  if (gocl_memory_get_handle_sync (memory, error) == NULL)
    return 0;
  return GPOINTER_TO_SIZE (gocl_memory_get_root (memory)->host) + memory->origin;
}

GoclMemory *
gocl_buffer_memory_new_sub_buffer (GoclMemory *parent,
                                   cl_mem_flags flags,
                                   gsize offset,
                                   gssize size,
                                   GError **error)
{
  gsize alignment = get_alignment (parent->context), length;

  if (!gocl_memory_resolve_range (parent, offset, size, &length, error))
    return NULL;

  if (length == 0)
    gocl_invalid (error, "A sub-buffer cannot be empty");
  else if (offset % alignment != 0)
    gocl_invalid (error,
                  "The offset %" G_GSIZE_FORMAT
                  " of a sub-buffer is not a multiple of the device's alignment, %" G_GSIZE_FORMAT
                  " bytes",
                  offset, alignment);
  else if (parent->flags != CL_MEM_READ_WRITE && flags != parent->flags)
    gocl_invalid (error, "A sub-buffer of a %s buffer must be that too",
                  parent->flags == CL_MEM_READ_ONLY ? "READ_ONLY" : "WRITE_ONLY");
  else
    return gocl_memory_new_view (&gocl_sub_buffer_class, parent, flags, offset, length, error);
  return NULL;
}

static cl_int
ask (cl_mem handle, cl_mem_info name, gpointer value, gsize size)
{
  return clGetMemObjectInfo (handle, name, size, value, NULL);
}

gboolean
gocl_buffer_memory_inspect (GoclContextState *context,
                            cl_mem handle,
                            cl_mem_object_type *type,
                            cl_mem_flags *access,
                            GError **error)
{
  cl_context owner = NULL;
  cl_int status;

  if (handle == NULL)
    return gocl_invalid (error, "The cl_mem is null");
  if (!gocl_fork_check (error))
    return FALSE;
  /* Gocl moves such a context's memory itself, and could not tell where this one's content is. */
  if (gocl_has_quirk (context, GOCL_QUIRK_NEEDS_COHERENCE))
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "A cl_mem cannot be wrapped in a context that has a remote device: make the "
                      "memory with Gocl, and use its handle");

  status = ask (handle, CL_MEM_CONTEXT, &owner, sizeof (cl_context));
  if (status == CL_SUCCESS)
    status = ask (handle, CL_MEM_TYPE, type, sizeof *type);
  if (status == CL_SUCCESS)
    status = ask (handle, CL_MEM_FLAGS, access, sizeof *access);
  if (!gocl_cl_check (status, error, "wrap the cl_mem"))
    return FALSE;

  *access = (*access & ACCESS_FLAGS) != 0 ? *access & ACCESS_FLAGS : CL_MEM_READ_WRITE;
  return owner == context->handle || gocl_invalid (error, "The cl_mem belongs to another context");
}

gboolean
gocl_buffer_memory_adopt (GoclMemory *memory, cl_mem handle, GError **error)
{
  if (!gocl_cl_check (clRetainMemObject (handle), error, "wrap the cl_mem"))
    return FALSE;
  memory->handle = handle;
  gocl_memory_set_ready (memory, TRUE);
  return TRUE;
}

/* With a @whole, it is the view of that from @origin. */
static GoclMemory *
wrap (GoclContextState *context,
      cl_mem handle,
      cl_mem_flags access,
      GoclMemory *whole,
      gsize origin,
      GError **error)
{
  g_autoptr (GoclMemory) memory = NULL;
  gsize size = 0;

  if (!gocl_cl_check (ask (handle, CL_MEM_SIZE, &size, sizeof size), error, "wrap the cl_mem"))
    return NULL;

  memory = whole != NULL
               ? gocl_memory_new_view (&gocl_sub_buffer_class, whole, access, origin, size, error)
               : gocl_memory_new (&gocl_buffer_memory_class, context, access, size);
  if (!gocl_buffer_memory_adopt (memory, handle, error))
    return NULL;
  if (whole != NULL)
    gocl_sub_buffer_note_wrapped (memory);
  return g_steal_pointer (&memory);
}

GoclMemory *
gocl_buffer_memory_wrap (GoclContextState *context, cl_mem handle, GError **error)
{
  g_autoptr (GoclMemory) whole = NULL;
  GoclMemory *memory;
  cl_mem_object_type type = 0;
  cl_mem_flags access = 0;
  cl_mem outer = NULL;
  gsize origin = 0;
  cl_int status;

  if (!gocl_buffer_memory_inspect (context, handle, &type, &access, error))
    return NULL;
  if (type != CL_MEM_OBJECT_BUFFER)
    {
      gocl_invalid (error, "The cl_mem is not a buffer");
      return NULL;
    }

  /* A sub-buffer must be known as one: its own parts are cut from its parent, and it has quirks. */
  status = ask (handle, CL_MEM_ASSOCIATED_MEMOBJECT, &outer, sizeof (cl_mem));
  if (status == CL_SUCCESS && outer != NULL)
    status = ask (handle, CL_MEM_OFFSET, &origin, sizeof origin);
  if (!gocl_cl_check (status, error, "wrap the cl_mem") ||
      (outer != NULL && (whole = wrap (context, outer, access, NULL, 0, error)) == NULL))
    return NULL;

  memory = wrap (context, handle, access, whole, origin, error);
  /* Its storage then goes with the part's. */
  if (whole != NULL)
    gocl_memory_close (whole);
  return memory;
}
