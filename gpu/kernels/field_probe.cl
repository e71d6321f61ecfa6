// A loop around one product of a field, in which `ecbench kernels` counts the instructions.

#if defined(PROBE)
ENTRY(probe) {
    Number a, b;
    LOAD(a, in + thread_in_grid(), count);
    LOAD(b, scratch + thread_in_grid(), count);
    ROLLED
    do {
        a = inline_product(a, b);
    } while (++first != last);
    STORE(out + thread_in_grid(), count, a);
}
#endif
