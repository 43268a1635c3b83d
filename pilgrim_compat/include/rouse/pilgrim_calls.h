/* What the words of <Pilgrim.h> stand for. A model does not need to name anything here. */
#ifndef ROUSE_PILGRIM_CALLS_H
#define ROUSE_PILGRIM_CALLS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Each word has its own value, so that one in the wrong place is noticed. */
enum pilgrim_word {
    PILGRIM_NONE,
    PILGRIM_PRTY,
    PILGRIM_ABS,
    PILGRIM_COPY,
    PILGRIM_ADD,
    PILGRIM_PAGE,
    PILGRIM_AGAIN,
    PILGRIM_NORM,
    PILGRIM_UNIF,
    PILGRIM_EXPO,
    PILGRIM_ERLN,
    PILGRIM_BETA,
    PILGRIM_EARTH,
    PILGRIM_PLANE,
    PILGRIM_COSMOS
};

typedef enum pilgrim_type {
    PILGRIM_UNTYPED,
    PILGRIM_AG,
    PILGRIM_QUEUE,
    PILGRIM_SERV,
    PILGRIM_TERM,
    PILGRIM_CREAT,
    PILGRIM_DELET,
    PILGRIM_KEY,
    PILGRIM_PROC,
    PILGRIM_DYNAM,
    PILGRIM_ATTACH,
    PILGRIM_MANAGE,
    PILGRIM_SEND,
    PILGRIM_DIRECT,
    PILGRIM_PAY,
    PILGRIM_RENT,
    PILGRIM_DOWN,
    PILGRIM_TYPE_COUNT
} pilgrim_type;

/* `t`. A model may change any of it. */
typedef struct pilgrim_transact {
    int pr; /* priority: the higher goes first */
    int ft; /* family */
    int tx; /* point in space */
    int ga; /* `again`: if the next serv preempts it, its service starts anew */
    int iu0, iu1, iu2, iu3;
    double ru0, ru1, ru2, ru3;
    int k1, dpr, updown; /* these and the next two are set by pay, rent and down */
    long powr;
    double summ;
} pilgrim_transact;

/* `addr[n]`. It is only to be read. */
typedef struct pilgrim_node {
    int nc;              /* channels */
    long na;             /* entries */
    long tn;             /* transacts that are in it */
    int op;              /* a key is open */
    int kx;              /* point in space */
    long rsal, rdef;     /* a resource's units that are left, and that are short */
    double saldo, defic; /* an account's money that is left, and that is short */
} pilgrim_node;

#define PILGRIM_COMPUTED (-1)

/* The compiler leaves one of these for each top() and each node operator, in the section `pilgrim_text`. So a node that
 * no transact has entered yet has a name and a type. */
typedef struct pilgrim_mention {
    int order;
    int number; /* of a top(); of a serv, its channels, and of a proc, its point, or PILGRIM_COMPUTED */
    int type;   /* of an operator */
    int line;
    const char *name; /* as it is written, with its quotes */
    const char *file;
} pilgrim_mention;

typedef float pilgrim_continuous(float interval);
typedef double pilgrim_metric(double x_from, double y_from, double x_to, double y_to);

extern pilgrim_transact *pilgrim_t;
extern pilgrim_node **pilgrim_addr;
extern double pilgrim_timer, pilgrim_tmax;
extern int pilgrim_next, pilgrim_error;

/* The model's `forward`. */
int pilgrim_model(void);

void pilgrim_modbeg(const pilgrim_mention *first, const pilgrim_mention *end, const char *name, int highest_node,
                    double horizon, long seed, int space, int watched_queue, int watched_proc, int watched_term,
                    int precision);
void pilgrim_network(pilgrim_continuous *first, pilgrim_continuous *second);
void pilgrim_modend(const char *path, int first_page, int page_lines, int paging);
void pilgrim_fault(int code);
float pilgrim_dummy(float interval);

/* Runs until a transact tries to enter a node, and sets `t` and `next`. False once the run is over. */
bool pilgrim_attempt(void);
/* The same as `next`, which a model may have taken for a variable of its own. */
int pilgrim_target(void);

bool pilgrim_has_entered(void);

/* Node text runs for no transact, but to answer with the argument that addr[] shows. The answer returns false. */
extern bool pilgrim_is_asking;
bool pilgrim_answer(int type, int shown);

void pilgrim_ag(const char *name, int number, int priority, int law, double first, double second, double third, int to);
void pilgrim_parent(const char *name, int first_node, int last_node);

/* Each says whether the transact enters. */
bool pilgrim_queue(const char *name, int order, int to);
bool pilgrim_serv(const char *name, int channels, int discipline, int law, double first, double second, double third,
                  int to);
bool pilgrim_term(const char *name);
bool pilgrim_creat(const char *name, int family, int count, int heritage, int children_to, int to);
bool pilgrim_delet(const char *name, int first_family, int last_family, int absorbing_family, int count, int to);
bool pilgrim_key(const char *name, int to);
bool pilgrim_proc(const char *name, pilgrim_continuous *function, int point, int law, double first, double second,
                  double third, int to);
bool pilgrim_dynam(const char *name, int to);
bool pilgrim_attach(const char *name, long units, int order, int to);
bool pilgrim_manage(const char *name, int to);
bool pilgrim_send(const char *name, int payee, double sum, int order, int to);
bool pilgrim_direct(const char *name, int to);
bool pilgrim_pay(const char *name, int payee, double sum, int payer, int order, int lower, int back);
bool pilgrim_rent(const char *name, long units, int stock, int order, int lower, int back);
bool pilgrim_down(const char *name, int lower, int back);

void pilgrim_interrupt(void);
void pilgrim_cheg(int number, int priority, int law, double first, double second, double third, int to);
void pilgrim_rels(int number);
void pilgrim_hold(int number);
void pilgrim_activ(int number);
void pilgrim_passiv(int number);
void pilgrim_supply(int number, int mode, long units);
void pilgrim_detach(int number, long units);
void pilgrim_assign(int number, int mode, double sum);
void pilgrim_freed(int number);
void pilgrim_change(int number, int to);
void pilgrim_sewt(int point);
void pilgrim_sewk(int point, int number);
void pilgrim_sknot(int number);

void pilgrim_space_point(int point, double x, double y);
void pilgrim_space_file(const char *path);
void pilgrim_space_metric(pilgrim_metric *distance);
double pilgrim_geoway(double latitude_from, double longitude_from, double latitude_to, double longitude_to);
double pilgrim_decart(double x_from, double y_from, double x_to, double y_to);

unsigned long long pilgrim_bits(void);
double pilgrim_rundum(void);
double pilgrim_draw(int law, double first, double second, double third);

/* The model opens this file. `path` may be NULL. */
void pilgrim_use_file(const char *path, bool writes);

/* Whether the model is a part of a larger one, and so shares its process. The others stand for exit() or _exit(),
 * fopen() and fclose(), and know that. */
bool pilgrim_is_part(void);
__attribute__((noreturn)) void pilgrim_exit(int status, bool tidies_up);
void *pilgrim_open_file(const char *path, const char *mode);
int pilgrim_close_file(void *file);

/* As system(), but it passes over the commands with which a Windows program holds or clears its console. */
int pilgrim_system(const char *command);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
