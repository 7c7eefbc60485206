// Calls every introspected function with each argument wrong in turn. The functions come from the
// introspection data, so new ones are covered without a change here.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import Gocl from 'gi://Gocl';

import {assert, assertEqual, assertFails, finish, test} from './support/tap.js';

const {PROPERTIES, SIGNATURES} = imports.overrides._Gocl.signatures;
const {classNamed} = imports.overrides._Gocl.parameters;

const SOURCE = 'kernel void k(global int *x) { if (x) *x = 1; }';
const FORMAT = {order: Gocl.ChannelOrder.RGBA, type: Gocl.ChannelType.UNORM_INT8};

const [context, otherContext] = [await Gocl.Context.open(), await Gocl.Context.open()];
const device = context.get_device_by_index(0);
const program = await context.build(SOURCE);
const [platform] = await Gocl.list_platforms();
const foreignResult = await new Promise(resolve => Gio.File.new_for_path('.')
    .query_info_async('', 0, 0, null, (_, result) => resolve(result)));

function newKernel() {
    const kernel = program.get_kernel('k');

    kernel.set_arguments([context.buffer('int', 4)]);
    return kernel;
}

function newEvent() {
    const userEvent = Gocl.UserEvent.new();

    userEvent.complete(null);
    return userEvent.get_event();
}

// A new object for each call, where the class's own constructors would not make a useful one.
const FIXTURES = {
    'GLib.Error': () => new Gocl.Error({code: 0, message: 'A reason'}),
    'GObject.Object': () => context.buffer('int', 4),
    'Gio.AsyncResult': () => foreignResult,
    'Gio.Cancellable': () => new Gio.Cancellable(),
    'Gocl.Array': (owner = context) => Gocl.Array.new(owner, 'int', 4),
    'Gocl.Buffer': (owner = context) => owner.buffer('int', 4),
    'Gocl.Context': (owner = context) => owner,
    'Gocl.DataType': () => Gocl.DataType.new('int'),
    'Gocl.Device': (owner = context) => owner.get_device_by_index(0),
    'Gocl.DeviceInfo': () => device.get_info(),
    'Gocl.Diagnostic': () => Gocl.Diagnostic.parse_log('k.cl:1:1: error: text')[0],
    'Gocl.Event': newEvent,
    'Gocl.Graph': () => context.graph().fill(Gocl.slot('x'), new Int32Array(1)).build(),
    'Gocl.HostMemory': (owner = context) => Gocl.HostMemory.new_sync(owner, 16),
    'Gocl.Image': (owner = context) => device.supports_images
        ? Gocl.Image.new_2d(owner, FORMAT.order, FORMAT.type, 2, 2) : new Gocl.Image(),
    'Gocl.ImageDesc': () => new Gocl.ImageDesc({width: 2, height: 2}),
    'Gocl.ImageFormat': () => new Gocl.ImageFormat(FORMAT),
    'Gocl.ImageRegion': () => new Gocl.ImageRegion({width: 2, height: 2}),
    'Gocl.Kernel': newKernel,
    'Gocl.Picture': (owner = context) =>
        Gocl.Picture.new_solid(owner, Gocl.PixelFormat.RGBA8, 2, 2, 0, 0, 0, 1),
    'Gocl.PlatformInfo': () => platform,
    'Gocl.Program': (owner = context) => Gocl.Program.new(owner, [SOURCE]),
    'Gocl.Queue': (owner = context) => owner.get_device_by_index(0).get_default_queue(),
    'Gocl.Slot': () => Gocl.slot('x'),
    'Gocl.Tensor': (owner = context) => owner.ones([2, 2], {dtype: 'int32'}),
    'Gocl.Value': () => Gocl.local(4),
};

const membersOf = type => Object.values(classNamed(type)).filter(Number.isInteger);

// For each kind of parameter: a right value, values of a wrong type, and values at the limits.
const NOT_NUMBERS = ['1', true, [1], {}, () => 1, Symbol('s'), context];
const NOT_INTEGERS = [...NOT_NUMBERS, NaN, 0.5, Infinity, 2 ** 64, 2n ** 64n];
const NOT_TEXT = [0, true, ['x'], {}, new Uint8Array(1), 'a\0b', context];
const NOT_OBJECTS = [0, 64, '', 'x', false, [], () => 1, new Map(), new GLib.MainLoop(null, false)];
// A build that fails costs as much as a thousand other calls, and no cache keeps it. So one text is
// both a format and long, and right source code compiles.
const TEXT = {
    right: ({name}) => ({source: SOURCE, kernel: 'k'})[name] ?? 'x',
    wrong: NOT_TEXT,
    limits: () => ['', `%s%n${'é'.repeat(5000)}`],
};
const DATA = {
    right: () => new Int32Array(4),
    wrong: [0, 'abcd', true, {}, ['1'], [256], context],
    limits: () => [new Uint8Array(0), new Uint8Array(3), new GLib.Bytes([]), new Uint8Array(999)],
};
const KINDS = {
    boolean: {right: () => false, wrong: ['false', '', 2, [], {}], limits: () => [true]},
    bytes: DATA,
    callback: {right: () => () => {}, wrong: [0, 'f', {}], limits: () => []},
    dtype: {
        right: () => 'int32',
        wrong: [...NOT_TEXT.slice(1), Map, 99],
        limits: ({type}) => membersOf(type),
    },
    enum: {
        right: ({type}) => membersOf(type)[0],
        wrong: NOT_INTEGERS,
        limits: ({type}) => [-1, 0, membersOf(type).at(-1), 2 ** 30],
    },
    file: {...TEXT, limits: () => ['', '.', 'absent/x']},
    instance: {
        right: ({type}) => makeObject(type),
        wrong: [...NOT_OBJECTS, {}],
        limits: oddObjects,
    },
    literal: {...TEXT, right: () => '0', wrong: NOT_TEXT.slice(1), limits: () => ['']},
    number: {right: () => 1, wrong: NOT_NUMBERS, limits: () => [NaN, -Infinity, 0, 1e308]},
    operand: {
        right: () => 1,
        wrong: ['1', [1], new Int32Array(1), () => 1, 2n ** 64n],
        limits: () => [0, NaN, -(2n ** 63n), context, ...oddObjects({type: 'Gocl.Tensor'})],
    },
    other: {right: () => null, wrong: [], limits: () => []},
    range: {
        right: () => 1,
        wrong: [...NOT_INTEGERS.filter(value => !Array.isArray(value)), -1, [[1]], {globe: 1}],
        limits: () => [0, [], [1, 1, 1, 1], {global: 1, local: 0}, {global: 1, local: 2 ** 40}],
    },
    raw: DATA,
    signed: {
        right: () => 1,
        wrong: NOT_INTEGERS,
        limits: ({bits = 64}) => [0, -1, -(2n ** BigInt(bits - 1)), 2n ** BigInt(bits - 1) - 1n],
    },
    struct: {
        right: ({type}) => makeObject(type),
        wrong: [...NOT_OBJECTS, {unknown: 1}],
        limits: ({type}) => [0, 2 ** 53].map(size => Object.fromEntries(PROPERTIES
            .filter(({owner, kind}) => type === `Gocl.${owner}` && kind === 'unsigned')
            .map(({name}) => [name, size]))),
    },
    table: {right: () => ({}), wrong: [0, 'x', [], new Map(), {a: 1}], limits: () => [{'': ''}]},
    text: TEXT,
    type: {...TEXT, right: () => 'int', wrong: [...NOT_TEXT, Map]},
    unsigned: {
        right: () => 1,
        wrong: [...NOT_INTEGERS, -1],
        limits: ({bits = 64}) => [0, 2n ** BigInt(bits) - 1n],
    },
    value: {
        right: () => 1,
        wrong: [() => 1, Symbol('s'), new Map(), 2n ** 64n, [undefined]],
        limits: () => [null, '', NaN, [], {}, new Uint8Array(0), context, new Gocl.Buffer()],
    },
};

// These are right at any size, and would take years.
const REPETITIONS = ['global_work_size', 'n_jobs', 'repeat'];

/**
 * Whether C may get anything but a plain right value. A handle is a pointer that Gocl must trust,
 * and text that names a server would make Gocl look for it.
 */
function takesLimits(signature) {
    return !/^(wrap|remotes_set$)/.test(signature.name);
}

function rightValue(parameter) {
    if (parameter.name === 'handle')
        return 0;
    if (parameter.name === 'shape')
        return [4];
    if (parameter.isNullable && (parameter.isList || parameter.kind === 'text'))
        return null;
    const value = KINDS[parameter.kind].right(parameter);

    return parameter.isList ? [value] : value;
}

function makeObject(type) {
    if (type in FIXTURES)
        return FIXTURES[type]();
    const Class = classNamed(type);

    for (const {owner, name, isMethod, parameters, finish: isAsync} of SIGNATURES) {
        if (`Gocl.${owner}` !== type || isMethod || isAsync || !name.startsWith('new') ||
            parameters.some(parameter => parameter.type === type))
            continue;
        try {
            return Class[name](...parameters.map(rightValue));
        } catch {
            // Another constructor may work.
        }
    }
    return new Class();
}

/** Objects of the right class that are closed, empty, or of another context. */
function oddObjects({type}) {
    const Class = classNamed(type);

    if (type === 'Gio.Cancellable') {
        const cancelled = new Gio.Cancellable();

        cancelled.cancel();
        return [cancelled];
    }
    if (!type.startsWith('Gocl.') || !(Class.prototype instanceof GObject.Object))
        return [];
    const closed = makeObject(type);

    closed.close?.();
    return [new Class(), ...closed.close ? [closed] : [], FIXTURES[type]?.(otherContext)]
        .filter(Boolean);
}

/** Gives the error of a call with right arguments but for those in `changed`, or null. */
async function attempt({owner, name, isMethod, parameters}, changed, self) {
    const holder = self ?? (isMethod ? makeObject(`Gocl.${owner}`) : Gocl[owner] ?? Gocl);
    const args = Object.assign(parameters.map(rightValue), changed);

    try {
        await holder[name](...args);
        return null;
    } catch (error) {
        return error;
    }
}

const titleOf = ({owner, name}) => `${owner || 'Gocl'}.${name}()`;

// The overrides give these names to methods with other arguments, which have their own tests.
const REPLACED = ['Graph.run()', 'Kernel.call()', 'Kernel.prepare()', 'Tensor.fft()'];

REPLACED.push(...Gocl.Picture.list_operations().map(name =>
    `Picture.${name.replaceAll('-', '_')}()`));
const FUNCTIONS = SIGNATURES.filter(signature => !REPLACED.includes(titleOf(signature)));

// Some functions take more than their introspected type.
function isExtension(signature, parameter, value) {
    const isPlain = value?.constructor === Object;

    return (/^(Array|Picture$|Tensor)/.test(signature.owner) && isPlain) ||
        (value === undefined && 'default' in parameter) || (value === 0 && parameter.takesOne) ||
        (signature.name === 'set_arguments' && isPlain) ||
        (parameter.type === 'GObject.Object' && value instanceof GObject.Object);
}

await test('a value of the wrong type is an error from Gocl, never converted', async () => {
    const accepted = [];
    let calls = 0;

    for (const signature of FUNCTIONS) {
        const {parameters} = signature;

        for (const [i, parameter] of parameters.entries()) {
            const {wrong} = KINDS[parameter.kind];
            const values = [
                ...parameter.isList ? [0, 'x', {}, ...wrong.map(value => [value])] : wrong,
                ...parameter.isNullable || parameter.kind === 'other' ? [] : [undefined],
                ...parameter.isNullable || /other|value/.test(parameter.kind) ? [] : [null],
                ...parameter.kind === 'other' ? [] : [Promise.resolve()],
            ].filter(value => !isExtension(signature, parameter, value) &&
                // A function at the end is the callback.
                !(signature.finish && i === parameters.length - 1 && typeof value === 'function'));

            for (const value of values) {
                const error = await attempt(signature, {[i]: value});

                calls++;
                if (!error?.matches?.(Gocl.Error, Gocl.Error.INVALID_ARGUMENT)) {
                    accepted.push(`${titleOf(signature)} ${parameter.name} = ${
                        imports.overrides._Gocl.values.describe(value)}: ${error}`);
                }
            }
        }
    }
    assertEqual(accepted.join('\n'), '', 'What was not refused');
    assert(calls > 5000, `Only ${calls} calls were made`);
});

await test('an argument too many is an error', async () => {
    for (const signature of FUNCTIONS) {
        const error = await attempt(signature, {[signature.parameters.length + 1]: 'extra'});

        assert(/Too many|callback|Options go/.test(error?.message), titleOf(signature));
    }
});

// A crash, a critical warning or a hang ends this program. The last name printed is the culprit.
await test('values at the limits, and closed, empty or foreign objects, do no harm', async () => {
    for (const signature of FUNCTIONS.filter(takesLimits)) {
        const {owner, isMethod, parameters} = signature;

        print(`# ${titleOf(signature)}`);
        await attempt(signature, {});
        for (const self of isMethod ? oddObjects({type: `Gocl.${owner}`}) : [])
            await attempt(signature, {}, self);
        for (const [i, parameter] of parameters.entries()) {
            const limits = REPETITIONS.includes(parameter.name) ? [0]
                : KINDS[parameter.kind].limits(parameter);

            for (const value of parameter.isList ? [[], ...limits.map(item => [item])] : limits)
                await attempt(signature, {[i]: value});
        }
    }
    imports.system.gc();
    assertEqual(await context.buffer('int', 1).download(), Int32Array.of(0));
});

await test('a property or a field refuses a value of the wrong type', async () => {
    for (const {owner, name, kind, isList} of PROPERTIES) {
        const key = name.replaceAll('-', '_');
        const isStruct = !(Gocl[owner].prototype instanceof GObject.Object);
        const isFixed = !isStruct && GObject.Object.find_property.call(Gocl[owner], name).flags &
            GObject.ParamFlags.CONSTRUCT_ONLY;

        for (const value of KINDS[kind].wrong.map(item => isList ? [item] : item)) {
            await assertFails(() => new Gocl[owner]({[key]: value}), new RegExp(`'${name}'`));
            if (!isFixed) {
                await assertFails(() => (makeObject(`Gocl.${owner}`)[key] = value),
                    new RegExp(`'${name}'`));
            }
        }
    }
    const unbuilt = makeObject('Gocl.Program');

    unbuilt.useCache = false;
    assertEqual([unbuilt.use_cache, new Gocl.ImageRegion({y: 3}).y], [false, 3]);
});

await test('the convenience methods refuse unknown, mistyped and extra options', async () => {
    const data = Int32Array.of(1);
    const [buffer, array] = [await context.upload(data), await context.array(data)];
    const graph = context.graph().fill(buffer, 1).build();

    for (const call of [
        (...options) => Gocl.Context.open(...options),
        (...options) => context.build(SOURCE, ...options),
        (...options) => context.load('k.cl', ...options),
        (...options) => context.buffer('int', 1, ...options),
        (...options) => context.allocate('int', 1, ...options),
        (...options) => context.upload(data, ...options),
        (...options) => context.array(data, ...options),
        (...options) => context.image(null, ...options),
        (...options) => context.graph().copy(buffer, buffer, ...options),
        (...options) => context.graph().fill(buffer, 0, ...options),
        (...options) => buffer.upload(data, ...options),
        (...options) => buffer.download(...options),
        (...options) => buffer.fill(1, ...options),
        (...options) => buffer.copy_to(context.buffer('int', 1), ...options),
        (...options) => array.download(...options),
        (...options) => array.item(...options),
        (...options) => array.sort(...options),
        (...options) => array.map('x', {}, 'int', ...options),
        (...options) => graph.run({}, ...options),
        (...options) => new Gocl.Latest().run(() => {}, ...options),
    ]) {
        await assertFails(() => call({unknown: 1}), /'unknown'|Too many/);
        await assertFails(() => call({cancellable: 0}), /'cancellable'|Too many/);
        await assertFails(() => call({priority: 'high'}), /'priority'|Too many/);
        await assertFails(() => call(7), /Options go in an object|Too many/);
        await assertFails(() => call({}, {}), /Too many|must be a whole number/);
    }
    for (const name of 'queue wait cancellable priority progress sliced local'.split(' ')) {
        await assertFails(() => program.kernels.k({global: 1, [name]: ''}, buffer),
            new RegExp(`${name}.* must be`));
    }
});

finish();
