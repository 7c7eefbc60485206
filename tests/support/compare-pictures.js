// compare-pictures.js EXPECTED ACTUAL: fails unless the two have nearly the same pixels.

import GdkPixbuf from 'gi://GdkPixbuf';
import System from 'system';

// Out of 255. Drivers round differently.
const MAX_MEAN_DIFFERENCE = 1;

const [expected, actual] = System.programArgs.map(path =>
    GdkPixbuf.Pixbuf.new_from_file(path).add_alpha(false, 0, 0, 0));
const [a, b] = [expected.get_pixels(), actual.get_pixels()];
const difference = a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;

if (expected.width !== actual.width || expected.height !== actual.height ||
    difference > MAX_MEAN_DIFFERENCE) {
    printerr(`${System.programArgs.join(' and ')} differ, by ${difference} on average`);
    System.exit(1);
}
