#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): memfd_create()

#include "pilgrim_compat/driver/image.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct image_path {
    char text[32];
} image_path;

static image_path path_of(const image *self)
{
    image_path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", self->descriptor);
    return path;
}

static bool copy_file(int from, int to)
{
    char buffer[16384];
    ssize_t count;
    for (off_t done = 0; (count = pread(from, buffer, sizeof buffer, done)) > 0; done += count) {
        count = write(to, buffer, (size_t)count);
        if (count <= 0)
            return false;
    }
    return count == 0;
}

bool image_copy(image *self, const description *model, rouse_problem *problem)
{
    *self = (image){.descriptor = memfd_create("pilgrim-model", MFD_CLOEXEC)};
    return (self->descriptor >= 0 && copy_file(model->object, self->descriptor)) ||
           rouse_fail(problem, "cannot copy the compiled model: %s", strerror(errno));
}

/* The model finds the engine among the global symbols. A library that was itself loaded by dlopen(), as by an
 * interpreter, may not be among them yet. */
static void offer_engine(void)
{
    static const char own_address = 0;
    Dl_info own;
    void *library = dladdr(&own_address, &own) ? dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL) : NULL;
    if (library)
        dlclose(library);
}

model_entry *image_load(image *self, const description *model, rouse_problem *problem)
{
    static const char undefined[] = "undefined symbol: ";
    offer_engine();
    errno = 0;
    self->handle = dlopen(path_of(self).text, RTLD_NOW);
    bool lacks_memory = !self->handle && errno == ENOMEM;
    void *symbol = self->handle ? dlsym(self->handle, "pilgrim_model") : NULL;
    model_entry *entry;
    memcpy(&entry, &symbol, sizeof entry);
    if (entry)
        return entry;

    const char *cause = dlerror();
    const char *missing = cause ? strstr(cause, undefined) : NULL;
    if (missing)
        rouse_refuse(problem, (rouse_place){model->path, 1, 1},
                     "'%s' is used but never defined; define it, or #include the file that does",
                     missing + strlen(undefined));
    else if (lacks_memory)
        rouse_fail_no_memory(problem);
    else
        rouse_fail(problem, "cannot load the compiled model: %s; if its cache is damaged, remove it",
                   cause ? cause : "it is empty");
    return NULL;
}

void image_unload(image *self)
{
    void *handle = self->handle;
    self->handle = NULL;
    if (handle)
        dlclose(handle);
}

/* The loader knows an object by its path. If it has kept this one, the descriptor stays open, lest a later copy get its
 * number and be taken for it. */
void image_release(image *self)
{
    if (self->descriptor >= 0 && !dlopen(path_of(self).text, RTLD_LAZY | RTLD_NOLOAD))
        close(self->descriptor);
    self->descriptor = -1;
}
