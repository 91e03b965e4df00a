#include "app/editor/recovery.h"

#include "app/xdg.h"
#include "map/dusk.h"
#include "map/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define UNIQUE "XXXXXX"
#define SUFFIX ".dusk"
#define NOTE_HEADER "duskcast unsaved 1\n"

/* Every piped map goes by one name, whatever folder it was started in. */
static char *note_pattern(const struct document *document)
{
    return xdg_state_file(document->streamed ? "/standard-input" : document->path,
                          "unsaved-" UNIQUE);
}

/* Takes the descriptor, which may be the -1 of a failure. */
static bool hold(struct recovery *recovery, const char *note, int descriptor)
{
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    struct buffer path = {0};

    if (descriptor < 0)
        return false;
    buffer_printf(&path, "%s" SUFFIX, note);
    *recovery = (struct recovery){.path = path.items, .note = strdup(note), .lock = descriptor};

    /* On a file system without locks, a copy that is offered too soon beats none at all. */
    const bool taken =
        fcntl(descriptor, F_SETLK, &lock) != 0 && (errno == EACCES || errno == EAGAIN);
    if (!taken && !path.failed && recovery->note)
        return true;
    if (!recovery->path)
        close(descriptor);
    recovery_release(recovery);
    return false;
}

static bool create(struct recovery *recovery, const struct document *document, struct error *error)
{
    char *note = note_pattern(document);

    if (!note)
        return error_set(error, "neither XDG_STATE_HOME nor HOME is set");

    const bool made =
        file_make_folders(note, error) &&
        (hold(recovery, note, mkstemp(note)) || error_at(error, note, 0, "%s", strerror(errno)));
    /* Without its note a copy is still offered, and saving it then asks before replacing. */
    if (made)
        dprintf(recovery->lock, NOTE_HEADER "%s", document->known.text);
    free(note);
    return made;
}

bool recovery_write(struct recovery *recovery, const struct document *document,
                    const struct map *map, struct error *error)
{
    struct buffer text = {0};
    const bool written = (recovery->path || create(recovery, document, error)) &&
                         map_write(map, &text, error) &&
                         file_replace(recovery->path, text.items, text.count, error);

    buffer_free(&text);
    return written;
}

/* If a name in the state folder is that of a copy, fills in the pattern's end from it. */
static bool match(char *pattern, const char *name)
{
    const size_t whole = strlen(path_base(pattern));
    const size_t fixed = whole - strlen(UNIQUE);

    if (strncmp(name, path_base(pattern), fixed) != 0 || strlen(name) != whole + strlen(SUFFIX) ||
        strcmp(name + whole, SUFFIX) != 0)
        return false;
    memcpy(pattern + strlen(pattern) - strlen(UNIQUE), name + fixed, sizeof UNIQUE - 1);
    return true;
}

static bool hold_existing(struct recovery *recovery, const char *note)
{
    return hold(recovery, note, open(note, O_RDWR | O_CREAT, S_IRUSR | S_IWUSR));
}

/* Whether no run holds the copy that goes with a note, and if so when it was written. */
static bool is_left_behind(const char *note, time_t *when)
{
    struct recovery trial = {0};
    struct stat status;
    const bool left = hold_existing(&trial, note) && stat(trial.path, &status) == 0;

    if (left)
        *when = status.st_mtime;
    recovery_release(&trial);
    return left;
}

bool recovery_claim(struct recovery *recovery, const struct document *document, time_t *when)
{
    char *note = note_pattern(document);
    char *folder = xdg_state_folder();
    DIR *listing = note && folder ? opendir(folder) : NULL;
    char *newest = NULL;

    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        time_t written = 0;

        if (match(note, entry->d_name) && is_left_behind(note, &written) &&
            (!newest || written > *when)) {
            free(newest);
            newest = strdup(note);
            *when = written;
        }
    }

    const bool claimed = newest && hold_existing(recovery, newest);
    if (listing)
        closedir(listing);
    free(newest);
    free(folder);
    free(note);
    return claimed;
}

/* Through the descriptor that holds the lock, since closing any other would drop it. */
static struct stamp read_note(const struct recovery *recovery)
{
    struct stamp stamp = {""};
    char header[sizeof NOTE_HEADER] = "";

    if (pread(recovery->lock, header, sizeof header - 1, 0) < 0 ||
        strcmp(header, NOTE_HEADER) != 0 ||
        pread(recovery->lock, stamp.text, sizeof stamp.text - 1, sizeof header - 1) < 0)
        stamp.text[0] = '\0';
    return stamp;
}

struct map *recovery_read(const struct recovery *recovery, const struct document *document,
                          struct stamp *origin, struct error *error)
{
    struct buffer text = {0};

    if (!file_read(recovery->path, &text, error))
        return NULL;

    /* Under the map's own name, so that the files that it refers to are found. */
    struct map *map =
        map_load_buffer(document->path ? document->path : recovery->path, &text, NULL, error);
    *origin = read_note(recovery);
    return map;
}

void recovery_release(struct recovery *recovery)
{
    if (recovery->path)
        close(recovery->lock);
    free(recovery->path);
    free(recovery->note);
    recovery->path = recovery->note = NULL;
}

void recovery_discard(struct recovery *recovery)
{
    if (!recovery->path)
        return;
    unlink(recovery->path);
    unlink(recovery->note);
    recovery_release(recovery);
}
