#include "term/tty.h"

#include "term/painter.h"

#include <curses.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

/* No wrapping; presses, drags and motion, reported in decimal; and focus. */
#define MODES_ON "\033[?7l\033[?1000h\033[?1002h\033[?1003h\033[?1006h\033[?1004h"
/* With whatever an unfinished frame may have left: synchronised output, margins and colours. */
#define MODES_OFF TTY_REPORTS_OFF "\033[?2026l\033[r\033[m\033[?7h"

/* Terminals newer than the system's terminfo all imitate this one. */
#define FALLBACK_TYPE "xterm-256color"

enum { DEFAULT_WIDTH = 80, DEFAULT_HEIGHT = 24, RESCUE_SIZE = 256 };

/* Static, since the handler of a crash needs it. */
static struct {
    SCREEN *screen;
    int fd;
    struct termios found;
    char rescue[RESCUE_SIZE];
    volatile sig_atomic_t entered;
} tty;

/* ---- Terminfo ---- */

static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value && (intptr_t)value != -1 ? value : "";
}

/* Whether a capability, given 2 and 3, is the sequence that the painter would write. */
static bool spells(const char *name, const char *expected)
{
    const char *format = capability(name);
    const char *text = *format ? tiparm(format, 2, 3) : NULL;
    return text && strncmp(text, expected, strlen(expected)) == 0;
}

unsigned tty_controls(void)
{
    static const struct {
        unsigned control;
        const char *name, *expected;
    } needs[] = {
        {PAINTER_STEP, "cuu", "\033[2A"},
        {PAINTER_STEP, "cud", "\033[2B"},
        {PAINTER_STEP, "cuf", "\033[2C"},
        {PAINTER_STEP, "cub", "\033[2D"},
        {PAINTER_STEP, "cub1", "\b"},
        {PAINTER_FEED, "cud1", "\n"},
        {PAINTER_REPEAT, "rep", "\002\033[2b"},
        {PAINTER_ERASE, "ech", "\033[2X"},
        {PAINTER_ERASE, "el", "\033[K"},
        {PAINTER_SCROLL_ROWS, "csr", "\033[3;4r"},
        {PAINTER_SCROLL_ROWS, "il", "\033[2L"},
        {PAINTER_SCROLL_ROWS, "dl", "\033[2M"},
        {PAINTER_SCROLL_COLUMNS, "ich", "\033[2@"},
        {PAINTER_SCROLL_COLUMNS, "dch", "\033[2P"},
    };
    unsigned controls = PAINTER_XTERM & ~PAINTER_REPEAT_ANY; /* of which terminfo says nothing */
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++)
        if (!spells(needs[i].name, needs[i].expected))
            controls &= ~needs[i].control;
    if (tigetflag("bce") <= 0)
        controls &= ~(unsigned)PAINTER_ERASE;
    if (tigetnum("colors") < 16)
        controls &= ~(unsigned)PAINTER_BRIGHT;
    return controls;
}

dusk_colors tty_colors(void)
{
    int count = tigetnum("colors");
    if (tigetflag("RGB") > 0 || tigetflag("Tc") > 0)
        return DUSK_COLORS_TRUE;
    if (count >= 256)
        return DUSK_COLORS_256;
    return count >= 8 ? DUSK_COLORS_16 : DUSK_COLORS_NONE;
}

term_key tty_key(const char *sequence)
{
    static const struct {
        int code;
        term_key key;
    } keys[] = {
        {KEY_HOME, KEYS_HOME},
        {KEY_END, KEYS_END},
        {KEY_PPAGE, KEYS_PAGE_UP},
        {KEY_NPAGE, KEYS_PAGE_DOWN},
        {KEY_B2, KEYS_CENTER},
        {KEY_IC, KEYS_INSERT},
        {KEY_DC, KEYS_DELETE},
        {KEY_SR, KEYS_SHIFT | KEYS_UP},
        {KEY_SF, KEYS_SHIFT | KEYS_DOWN},
        {KEY_SLEFT, KEYS_SHIFT | KEYS_LEFT},
        {KEY_SRIGHT, KEYS_SHIFT | KEYS_RIGHT},
    };
    int code = key_defined(sequence);
    if (code >= KEY_F(1) && code <= KEY_F(12))
        return KEYS_F1 + (term_key)(code - KEY_F(1));
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (keys[i].code == code)
            return keys[i].key;
    return 0;
}

/* The entry to use, or NULL and a reason. It is tried first because newterm() writes at once. */
static const char *choose_type(const char **reason)
{
    const char *type = getenv("TERM");
    int found = 0;
    if (!type || !*type || setupterm(type, STDOUT_FILENO, &found) != OK) {
        type = FALLBACK_TYPE;
        if (setupterm(type, STDOUT_FILENO, &found) != OK) {
            *reason = "terminfo knows neither TERM nor " FALLBACK_TYPE;
            return NULL;
        }
    }
    bool usable = spells("cup", "\033[3;4H");
    del_curterm(cur_term);
    if (!usable)
        *reason = "this terminal cannot place its cursor; check TERM";
    return usable ? type : NULL;
}

/* ---- Modes ---- */

/* Through the blocking descriptor, as curses writes. A terminal that has gone needs no modes. */
static bool send_modes(const char *text)
{
    return write(STDOUT_FILENO, text, strlen(text)) >= 0;
}

/* Adds a capability to the rescue string, without the padding that only tputs() understands. */
static void add_to_rescue(const char *text)
{
    size_t used = strlen(tty.rescue);
    (void)snprintf(tty.rescue + used, sizeof tty.rescue - used, "%.*s", (int)strcspn(text, "$"),
                   text);
}

/* Where there is no second screen to leave, the picture must be wiped. */
static bool has_second_screen(void)
{
    return *capability("rmcup") != '\0';
}

static void prepare_rescue(void)
{
    strcpy(tty.rescue, MODES_OFF);
    add_to_rescue(capability("cnorm"));
    add_to_rescue(capability("rmkx"));
    add_to_rescue(capability(has_second_screen() ? "rmcup" : "clear"));
}

/* Ctrl-C and Ctrl-Z still signal, while Ctrl-S, Ctrl-Q, Ctrl-O and Ctrl-Y become keys. */
static void set_line_modes(void)
{
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    typeahead(-1);

    struct termios modes;
    if (tcgetattr(tty.fd, &modes) == 0) {
        modes.c_iflag &= ~(tcflag_t)IXON;
        modes.c_oflag &= ~(tcflag_t)ONLCR; /* for PAINTER_FEED */
        modes.c_lflag &= ~(tcflag_t)IEXTEN;
        modes.c_lflag |= NOFLSH; /* or a signal's key would cut a frame short */
        tcsetattr(tty.fd, TCSANOW, &modes);
    }
    def_prog_mode();
}

void tty_enter(void)
{
    tty.entered = 1;
    refresh();
    curs_set(0);
    send_modes(MODES_ON);
}

bool tty_entered(void)
{
    return tty.entered;
}

void tty_leave(void)
{
    if (!tty.entered)
        return;
    send_modes(MODES_OFF);
    if (!has_second_screen()) {
        clear();
        refresh();
    }
    endwin();
    tty.entered = 0;
}

void tty_rescue(void)
{
    if (!tty.entered)
        return;
    tty.entered = 0;
    if (write(tty.fd, tty.rescue, strlen(tty.rescue)) < 0) {
        tcflush(tty.fd, TCOFLUSH); /* a stalled frame is in the way */
        send_modes(tty.rescue);
    }
    tcsetattr(tty.fd, TCSANOW, &tty.found);
    tcflush(tty.fd, TCIFLUSH);
}

/* ---- Opening ---- */

/* O_NONBLOCK on standard output itself would be shared with curses and with the shell. */
static int reopen(void)
{
    const int flags = O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    const char *name = ttyname(STDOUT_FILENO);
    int fd = name ? open(name, flags) : -1;
    return fd >= 0 ? fd : open("/dev/tty", flags); /* after su, only this may be opened */
}

int tty_open(const char **reason)
{
    if (tcgetattr(STDOUT_FILENO, &tty.found) != 0) {
        *reason = "standard output is not a terminal";
        return -1;
    }
    /* An exported LINES or COLUMNS would freeze the size. */
    use_env(FALSE);
    use_tioctl(TRUE);
    const char *type = choose_type(reason);
    if (!type)
        return -1;

    tty.fd = reopen();
    tty.screen = tty.fd >= 0 ? newterm(type, stdout, stdin) : NULL;
    if (!tty.screen) {
        *reason = "the terminal cannot be opened";
        if (tty.fd >= 0)
            close(tty.fd);
        return -1;
    }
    prepare_rescue();
    set_line_modes();
    tty_enter();
    return tty.fd;
}

void tty_close(void)
{
    tty_leave();
    delscreen(tty.screen);
    close(tty.fd);
}

static int side(int measured, int usual)
{
    if (measured <= 0)
        return usual;
    return measured < PAINTER_MAX_SIDE ? measured : PAINTER_MAX_SIDE;
}

void tty_measure(int *width, int *height)
{
    struct winsize size = {0};
    ioctl(tty.fd, TIOCGWINSZ, &size);
    *width = side(size.ws_col, DEFAULT_WIDTH);
    *height = side(size.ws_row, DEFAULT_HEIGHT);
    resize_term(*height, *width);
}
