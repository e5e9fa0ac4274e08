/* The memory cases that are not sequences of commands. */
#ifndef CASES_MEMORY_MEMORY_H
#define CASES_MEMORY_MEMORY_H

#include "cases/api/api.h"

/* Compares all of a buffer, and its guards. */
void memory_expect_words(struct trial *trial, const char *what, const struct buffer *buffer,
                         const void *expected, const char *rule);
unsigned char *memory_draw(struct trial *trial, struct random *random, size_t size);
/* Reads a buffer that has no guards, and compares it. */
void memory_expect_bytes(struct trial *trial, cl_mem buffer, const void *expected, size_t size,
                         const char *rule);
/* Skips the case unless the device has all these CL_DEVICE_SVM_ capabilities. */
void memory_require_svm(struct trial *trial, cl_device_svm_capabilities wanted);

void memory_several_maps_case(struct trial *trial);
void memory_several_migrations_case(struct trial *trial);
void memory_in_place_case(struct trial *trial);
void memory_svm_allocation_case(struct trial *trial);
void memory_svm_buffer_case(struct trial *trial);
void memory_svm_free_case(struct trial *trial);
void memory_constant_arguments_case(struct trial *trial);
void memory_constant_variables_case(struct trial *trial);
void memory_global_variables_case(struct trial *trial);
void memory_local_case(struct trial *trial);
void memory_alignment_case(struct trial *trial);
void memory_generic_case(struct trial *trial);
void memory_svm_pointers_case(struct trial *trial);
void memory_svm_atomics_case(struct trial *trial);
void memory_pipe_null_case(struct trial *trial);
void memory_pipe_queue_case(struct trial *trial);
void memory_pipe_parallel_case(struct trial *trial);

#endif
