import js from '@eslint/js';

const gjsGlobals = [
    'TextDecoder', 'TextEncoder', 'clearInterval', 'clearTimeout', 'console', 'imports', 'logError',
    'print', 'printerr', 'setInterval', 'setTimeout',
];

export default [
    {ignores: ['_build*/', '.gpu/', 'shared/', '**/_Gocl/signatures.js']},
    js.configs.recommended,
    {
        languageOptions: {
            ecmaVersion: 2022,
            globals: Object.fromEntries(gjsGlobals.map(name => [name, 'readonly'])),
        },
        rules: {
            'eqeqeq': 'error',
            'indent': ['error', 4],
            'max-len': ['error', {code: 100}],
            'prefer-const': 'error',
            'quotes': ['error', 'single', {allowTemplateLiterals: true, avoidEscape: true}],
            'semi': 'error',
        },
    },
    {files: ['bindings/gjs/overrides/**'], languageOptions: {sourceType: 'script'}},
];
