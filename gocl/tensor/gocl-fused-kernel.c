/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-fused-kernel.h"

#include "gocl/engine/gocl-worker.h"
#include "gocl/tensor/gocl-fused-program.h"
#include "gocl/util/gocl-text.h"

#include <string.h>

/* Templates compute indices a little past the end, which must not overflow an int. */
#define MAX_NARROW_SIZE (G_MAXINT32 - (1 << 24))

#define append gocl_text_append
#define spell GOCL_SPELL

/* The emptied buffers of an earlier kernel, which save the next one their allocation. The scopes' lock
 * guards them. */
static GoclFusedKernel spare;

/* The name of a parameter or a variable: a letter and a number. */
typedef struct
{
  gchar text[12];
} Name;

static Name
make_name (gchar letter, guint number)
{
  Name name = { { letter } };

  g_stpcpy (name.text + 1, spell (number));
  return name;
}

static void
add_argument (GoclFusedKernel *self,
              const gchar *name,
              GoclFusedArgument argument,
              gconstpointer value)
{
  guint at = self->arguments->len;

  append (self->names, ", ", name);
  g_array_set_size (self->arguments, at + gocl_fused_argument_get_length (argument));
  g_array_index (self->arguments, GoclFusedArgument, at) = argument;
  if (value != NULL)
    memcpy (self->arguments->data + at * sizeof argument +
                G_STRUCT_OFFSET (GoclFusedArgument, value),
            value, argument.size);
}

void
gocl_fused_kernel_add_value (GoclFusedKernel *self,
                             const gchar *type,
                             const gchar *name,
                             gconstpointer value,
                             gsize size)
{
  append (self->parameters, ", ", type, " ", name);
  add_argument (self, name, (GoclFusedArgument){ .kind = GOCL_FUSED_VALUE, .size = (guint32) size },
                value);
}

void
gocl_fused_kernel_add_index (GoclFusedKernel *self, const gchar *name, gint64 value)
{
  if (self->is_wide)
    gocl_fused_kernel_add_value (self, "Index", name, &value, sizeof value);
  else
    gocl_fused_kernel_add_value (self, "Index", name, &(gint32){ (gint32) value }, sizeof (gint32));
}

static Name
add_anonymous_index (GoclFusedKernel *self, gint64 value)
{
  Name name = make_name ('a', self->arguments->len);

  gocl_fused_kernel_add_index (self, name.text, value);
  return name;
}

void
gocl_fused_kernel_add_table (GoclFusedKernel *self,
                             const gchar *name,
                             const GoclElement *element,
                             GoclStorage *storage)
{
  append (self->parameters, ", global const ", element->stored, " *Q ", name);
  add_argument (self, name,
                (GoclFusedArgument){ .kind = GOCL_FUSED_INPUT, .size = self->inputs->len }, NULL);
  g_ptr_array_add (self->inputs, storage);
}

static Name
add_input (GoclFusedKernel *self, GoclExpr *expr)
{
  guint position = self->inputs->len;

  if (!g_ptr_array_find (self->inputs, expr->storage, &position))
    gocl_fused_kernel_add_table (self, make_name ('p', position).text, expr->element,
                                 expr->storage);
  return make_name ('p', position);
}

static void
add_fault (GoclFusedKernel *self)
{
  if (self->checks_indices)
    return;
  self->checks_indices = TRUE;
  append (self->parameters, ", global long *fault");
  add_argument (self, "fault", (GoclFusedArgument){ .kind = GOCL_FUSED_FAULT }, NULL);
}

/* What the placeholders of a text stand for: see gocl_expr_new_apply(). */
typedef struct
{
  const gchar *const *operands;
  guint n_operands;
  const GoclElement *last;
  const GoclElement *result;
} Substitution;

static void
expand (GoclFusedKernel *self, GString *code, const gchar *text, const Substitution *with)
{
  for (const gchar *mark; (mark = strchr (text, '$')) != NULL; text = mark + 2)
    {
      g_string_append_len (code, text, mark - text);
      switch (mark[1])
        {
        case 'T':
          append (code, with->last->scalar);
          break;
        case 'U':
          append (code, with->last->size == 8 ? "ulong" : "uint");
          break;
        case 'R':
          append (code, with->result->value);
          break;
        case 'F':
          append (code, "gocl_user", spell (self->n_definitions));
          break;
        case '!':
          add_fault (self);
          append (code, "fault");
          break;
        case '*':
          for (guint i = 0; i < with->n_operands; i++)
            append (code, i > 0 ? ", " : "", with->operands[i]);
          break;
        default:
          append (code, with->operands[mark[1] - '0']);
        }
    }
  append (code, text);
}

static gboolean
is_packable (const GoclElement *element)
{
  return element->load == NULL && element->store == NULL &&
         strcmp (element->value, element->scalar) == 0;
}

/* Writes the variable i<position> with the index of an access, and returns whether its last axis has
 * the step 1. In that case the variable leaves out the last coordinate. */
static gboolean
write_index (GoclFusedKernel *self, const GoclStrides *map, guint position)
{
  guint rank = map->shape.rank;
  gboolean is_unit = rank > 0 && (map->steps[rank - 1] == 1 || map->shape.lengths[rank - 1] == 1);
  gint64 alignment = map->offset;

  append (self->functions, "  const Index i", spell (position), " = ",
          add_anonymous_index (self, map->offset).text);
  for (guint axis = 0; axis < rank; axis++)
    {
      if (axis + 1 == rank && (is_unit || map->steps[axis] == 0))
        break;
      append (self->functions, " + c[", spell (axis), "] * ",
              add_anonymous_index (self, map->steps[axis]).text);
      alignment |= map->steps[axis];
    }
  append (self->functions, ";\n");
  self->is_packed &= !is_unit || alignment % GOCL_PACK == 0;
  return is_unit;
}

static void
write_access (GoclFusedKernel *self, GoclExpr *expr, const GoclStrides *map, guint position)
{
  const GoclElement *element = expr->element;
  gboolean is_unit = write_index (self, map, position);
  Name start = make_name ('i', position), input;
  gchar index[48];

  g_stpcpy (is_unit ? g_stpcpy (g_stpcpy (g_stpcpy (g_stpcpy (index, "ALONG ("), start.text), ", "),
                                spell (map->shape.rank - 1))
                    : index,
            is_unit ? ")" : start.text);
  append (self->functions, "  const ", element->value, " v", spell (position), " = ");
  if (expr->kind == GOCL_EXPR_IOTA)
    {
      append (self->functions, index);
      return;
    }

  input = add_input (self, expr);
  if (is_unit && is_packable (element))
    append (self->functions, "LOAD (", element->value, ", ", input.text, ", ", index, ")");
  else
    expand (self, self->functions, element->load != NULL ? element->load : "$0[$1]",
            &(Substitution){ (const gchar *[]){ input.text, index }, 2, element, element });
}

static void
write_apply (GoclFusedKernel *self,
             const GoclFunction *function,
             const GoclInstruction *instruction)
{
  GoclExpr *expr = instruction->expr;
  Name *names = g_newa (Name, expr->n_operands);
  const gchar **operands = g_newa (const gchar *, expr->n_operands);
  const GoclElement *last = expr->element;

  for (guint i = 0; i < expr->n_operands; i++)
    {
      names[i] = make_name (
          'v', g_array_index (function->operands, guint, instruction->first_operand + i));
      operands[i] = names[i].text;
      last = expr->operands[i]->element;
    }
  if (expr->details != NULL)
    append (self->definitions, "#line 1 \"names\"\nGOCL_INLINE ",
            expr->element->kind == GOCL_KIND_BOOL ? "bool" : expr->element->value, " gocl_user",
            spell (++self->n_definitions), expr->details);

  if (expr->element->round != NULL)
    append (self->functions, expr->element->round);
  append (self->functions, "(");
  expand (self, self->functions, expr->text,
          &(Substitution){ operands, expr->n_operands, last, expr->element });
  append (self->functions, ")");
}

static void
write_instruction (GoclFusedKernel *self, const GoclFunction *function, guint position)
{
  GoclInstruction *instruction = gocl_function_get_instruction (function, position);
  GoclExpr *expr = instruction->expr;
  const GoclElement *element = expr->element;
  Name name;

  switch (expr->kind)
    {
    case GOCL_EXPR_DATA:
    case GOCL_EXPR_IOTA:
      write_access (self, expr, gocl_function_get_map (function, instruction), position);
      break;
    case GOCL_EXPR_POINTER:
      append (self->functions, "  global const ", element->stored, " *v", spell (position), " = ",
              add_input (self, expr).text);
      break;
    case GOCL_EXPR_SCALAR:
      name = make_name ('a', self->arguments->len);
      gocl_fused_kernel_add_value (self, element->value, name.text, expr->details, element->size);
      append (self->functions, "  const ", element->value, " v", spell (position), " = ",
              name.text);
      break;
    default:
      append (self->functions, "  const ", element->value, " v", spell (position), " = ");
      if (expr->kind == GOCL_EXPR_KERNEL)
        append (self->functions, "computed");
      else
        write_apply (self, function, instruction);
    }
  append (self->functions, ";\n");
}

static void
write_function (GoclFusedKernel *self, guint index)
{
  GoclFusion *fusion = self->fusion;
  GoclFunction *function = gocl_fusion_get_function (fusion, index);
  guint n_roots =
      fusion->functions->len - (fusion->kernel != NULL ? fusion->kernel->n_operands : 0);

  append (self->functions, "GOCL_INLINE ", function->root->element->value, " ");
  if (index < n_roots)
    append (self->functions, index == 0 ? "value" : "place");
  else
    append (self->functions, "source", spell (index - n_roots));
  append (self->functions, " (const Index *c, ");
  if (function->kernel != NULL)
    append (self->functions, function->kernel->element->value, " computed, ");
  append (self->functions, "bool packed PARAMETERS ())\n{\n");

  /* The loads come first, since a compiler does not move one above a branch, such as those in sqrt(). */
  for (gint wants_loads = TRUE; wants_loads >= FALSE; wants_loads--)
    for (guint i = 0; i < function->instructions->len; i++)
      if ((gocl_function_get_instruction (function, i)->expr->kind == GOCL_EXPR_DATA) ==
          wants_loads)
        write_instruction (self, function, i);
  append (self->functions, "  return v", spell (function->instructions->len - 1), ";\n}\n");
}

static void
write_output (GoclFusedKernel *self, const GoclElement *element)
{
  append (self->parameters, ", global ", element->stored, " *Q output");
  add_argument (self, "output", (GoclFusedArgument){ .kind = GOCL_FUSED_OUTPUT }, NULL);

  append (self->macros, "#define Result ", element->value, "\n#define STORE(at, result) ");
  expand (
      self, self->macros, element->store != NULL ? element->store : "$0[$1] = $2",
      &(Substitution){ (const gchar *[]){ "output", "(at)", "(result)" }, 3, element, element });
  append (self->macros, is_packable (element) ? "\n#define RESULT_IS_PACKABLE\n" : "\n");
}

/* Picks the device that holds the first input, and finds how large indices get. */
static void
survey (GoclFusedKernel *self, GoclScope *scope, GoclStorage *output)
{
  guint element_size = gocl_fusion_get_function (self->fusion, 0)->root->element->size;
  gint64 largest = output != NULL ? (gint64) (output->memory->size / element_size) : 0;

  for (guint f = 0; f < self->fusion->functions->len; f++)
    {
      GoclFunction *function = gocl_fusion_get_function (self->fusion, f);

      largest = MAX (largest, function->root->size);
      for (guint i = 0; i < function->instructions->len; i++)
        {
          GoclExpr *expr = gocl_function_get_instruction (function, i)->expr;

          largest = MAX (largest, expr->size);
          if (expr->storage != NULL && (self->device == NULL || expr->storage->recording != NULL))
            self->device = gocl_storage_get_device (expr->storage);
        }
    }

  if (self->device == NULL)
    self->device = gocl_context_state_get_worker (scope->state, 0)->device;
  if (output != NULL && output->recording != NULL)
    self->device = output->recording->device;
  self->tuning = gocl_array_tuning_get (self->device);
  self->is_cpu = self->tuning->variant == GOCL_VARIANT_CPU;
  self->is_wide = self->is_cpu || largest > MAX_NARROW_SIZE;
}

static GoclFusedKernel
new_buffers (void)
{
  return (GoclFusedKernel){
    .definitions = g_string_new (NULL),
    .macros = g_string_new (NULL),
    .parameters = g_string_new (NULL),
    .names = g_string_new (NULL),
    .functions = g_string_new (NULL),
    .arguments = g_array_new (FALSE, TRUE, sizeof (GoclFusedArgument)),
    .inputs = g_ptr_array_new (),
  };
}

void
gocl_fused_kernel_init (GoclFusedKernel *self,
                        GoclScope *scope,
                        GoclFusion *fusion,
                        GoclStorage *output)
{
  *self = spare.definitions != NULL ? spare : new_buffers ();
  spare.definitions = NULL;
  self->fusion = fusion;
  self->is_packed = TRUE;
  survey (self, scope, output);
  write_output (self, gocl_fusion_get_function (fusion, 0)->root->element);
  for (guint i = 0; i < fusion->functions->len; i++)
    write_function (self, i);
}

void
gocl_fused_kernel_clear (GoclFusedKernel *self)
{
  if (self->fusion == NULL)
    return;
  g_clear_pointer (&self->passes, g_array_unref);
  if (spare.definitions == NULL)
    {
      g_ptr_array_set_size (self->inputs, 0);
      spare = (GoclFusedKernel){
        .definitions = g_string_truncate (self->definitions, 0),
        .macros = g_string_truncate (self->macros, 0),
        .parameters = g_string_truncate (self->parameters, 0),
        .names = g_string_truncate (self->names, 0),
        .functions = g_string_truncate (self->functions, 0),
        .arguments = g_array_set_size (self->arguments, 0),
        .inputs = self->inputs,
      };
      return;
    }

  g_string_free (self->definitions, TRUE);
  g_string_free (self->macros, TRUE);
  g_string_free (self->parameters, TRUE);
  g_string_free (self->names, TRUE);
  g_string_free (self->functions, TRUE);
  g_array_unref (self->arguments);
  g_ptr_array_unref (self->inputs);
}

void
gocl_fused_kernel_define (GoclFusedKernel *self, const gchar *name, const gchar *text)
{
  append (self->macros, "#define ", name, " ", text, "\n");
}

void
gocl_fused_kernel_define_number (GoclFusedKernel *self, const gchar *name, guint number)
{
  gocl_fused_kernel_define (self, name, spell (number));
}

void
gocl_fused_kernel_define_operation (GoclFusedKernel *self,
                                    const gchar *name,
                                    const GoclElement *element,
                                    const gchar *text)
{
  append (self->functions, "GOCL_INLINE Result ", name, " (Result a, Result b) { return ");
  expand (self, self->functions, text,
          &(Substitution){ (const gchar *[]){ "a", "b" }, 2, element, element });
  append (self->functions, "; }\n");
}

/* Granlund and Montgomery's division by multiplication, for numbers below 2^31. */
static void
write_quotient (GoclFusedKernel *self, gint64 divisor)
{
  guint shift = divisor > 1 ? g_bit_storage ((gulong) divisor - 1) : 0;
  guint64 magic = ((((guint64) 1 << shift) - (guint64) divisor) << 32) / (guint64) divisor + 1;
  Name first = add_anonymous_index (self, (gint64) magic),
       second = add_anonymous_index (self, shift);

  append (self->functions, "(mul_hi ((uint) at, (uint) ", first.text, ") + at) >> ", second.text);
}

void
gocl_fused_kernel_add_locator (GoclFusedKernel *self, const gchar *name, guint first, guint end)
{
  append (self->functions, "GOCL_INLINE void ", name,
          " (Index *c, Index at PARAMETERS ())\n{\n  Index rest;\n");
  for (guint axis = end; axis-- > first + 1;)
    {
      gint64 length = self->fusion->domain.lengths[axis];
      Name divisor = add_anonymous_index (self, length);

      append (self->functions, "  rest = ");
      if (self->is_wide)
        append (self->functions, "(ulong) at / ", divisor.text);
      else
        write_quotient (self, length);
      append (self->functions, ";\n  c[", spell (axis), "] = at - rest * ", divisor.text,
              ";\n  at = rest;\n");
    }
  if (first < end)
    append (self->functions, "  c[", spell (first), "] = at;\n");
  append (self->functions, "}\n");
}

void
gocl_fused_kernel_set_source (GoclFusedKernel *self, const gchar *source)
{
  self->source = source;
}

void
gocl_fused_kernel_set_groups (GoclFusedKernel *self,
                              guint dimension,
                              guint64 n_groups,
                              gsize group_size)
{
  self->n_dimensions = MAX (self->n_dimensions, dimension + 1);
  self->n_groups[dimension] = n_groups;
  self->group_size[dimension] = group_size;
}

void
gocl_fused_kernel_add_pass (GoclFusedKernel *self, const GoclFusedPass *pass, gsize group_size)
{
  if (self->passes == NULL)
    {
      self->passes = g_array_new (FALSE, FALSE, sizeof *pass);
      append (self->parameters, ", uint first_group");
      add_argument (self, "first_group", (GoclFusedArgument){ .kind = GOCL_FUSED_FIRST_GROUP },
                    NULL);
    }
  g_array_append_vals (self->passes, pass, 1);
  gocl_fused_kernel_set_groups (self, 0, pass->n_groups, group_size);
}

void
gocl_fused_kernel_add_pass_value (GoclFusedKernel *self,
                                  const gchar *type,
                                  const gchar *name,
                                  gsize offset,
                                  gsize size)
{
  append (self->parameters, ", ", type, " ", name);
  add_argument (self, name,
                (GoclFusedArgument){ GOCL_FUSED_PASS_VALUE, (guint32) size, { (guint8) offset } },
                NULL);
}

void
gocl_fused_kernel_add_scratch (GoclFusedKernel *self, gsize size)
{
  self->scratch_size = MAX (size, sizeof (cl_float4));
  append (self->parameters, ", global float4 *scratch");
  add_argument (self, "scratch", (GoclFusedArgument){ .kind = GOCL_FUSED_SCRATCH }, NULL);
}

static gsize
count_argument_bytes (GoclFusedKernel *self)
{
  gsize total = 0;

  for (guint at = 0; at < self->arguments->len;)
    {
      GoclFusedArgument argument = g_array_index (self->arguments, GoclFusedArgument, at);
      gsize size = argument.kind == GOCL_FUSED_VALUE || argument.kind == GOCL_FUSED_PASS_VALUE
                       ? argument.size
                       : sizeof (cl_ulong);

      total = gocl_divide_up (total, size) * size + size;
      at += gocl_fused_argument_get_length (argument);
    }
  return total;
}

gboolean
gocl_fused_kernel_issue (GoclFusedKernel *self,
                         GoclScope *scope,
                         const gchar *name,
                         GoclStorage *output,
                         gboolean is_partial)
{
  GString *text = self->definitions;
  GoclCommand *job;

  if (count_argument_bytes (self) > GOCL_MAX_PARAMETER_BYTES)
    {
      if (gocl_fusion_shrink (self->fusion, scope))
        return FALSE;
      gocl_scope_fail (scope, GOCL_ERROR_TOO_LARGE,
                       "One operation has too many operands or axes: their strides take more than "
                       "the %u bytes that a kernel accepts",
                       GOCL_MAX_PARAMETER_BYTES);
      return TRUE;
    }

  append (text, "#line 1 \"generated\"\ntypedef ", self->is_wide ? "long" : "int", " Index;\n",
          self->is_cpu ? "#define IS_CPU\n" : "", self->macros->str, "#define PARAMETERS(Q) ",
          self->parameters->str, "\n#define ARGUMENTS ", self->names->str,
          "\n#include <gocl/prelude.cl>\n#line 1 \"generated\"\n", self->functions->str,
          self->source);
  job = gocl_fused_program_get (self->device, text);
  gocl_step_issue (gocl_fused_launch_new (self, name, job), scope,
                   (GoclStorage *const *) self->inputs->pdata, self->inputs->len, output,
                   is_partial);
  gocl_fusion_commit (self->fusion);
  return TRUE;
}
