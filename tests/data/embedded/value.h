#define VALUE 31
