/*
 * One job at a time runs on the pool, so the connection needs no lock: the loop touches neither it
 * nor the job's requests meanwhile. A job is one transaction of writes, and then one
 * read, so that no job's answers keep the loop long.
 */
#include "server/storage/sqlite_store.h"

#include "server/base/allocate.h"
#include "server/base/list.h"
#include "server/storage/disk_reserve.h"
#include "server/storage/sqlite_caps.h"
#include "server/storage/sqlite_reads.h"
#include "server/storage/sqlite_writes.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BATCH_MS = 100, /* a write waits so long for others to share its sync */
};

typedef struct SqliteRequest {
    ListNode node;
    RoomWrite write;
    Result result;
    PartyRecord party;
    StoreEdit edit; /* in place of the write, if it has a key */
    StoreQuery query;
    StoreCallback *done;
    void *context;
    StoreReply reply;
    Copies copies;
} SqliteRequest;

typedef struct SqliteStore {
    Store store;
    Database *database;
    StoreCaps caps;
    DiskReserve reserve;
    ListNode waiting_writes, waiting_reads;
    uv_timer_t batch_timer;
    bool batch_due, stopping, closing;

    bool busy;
    bool spends_reserve; /* the job is among the last */
    bool scrub_due;      /* the log holds what has been erased */
    uv_work_t job;
    ListNode writes, reads;
} SqliteStore;

static void fail_request(SqliteRequest *request, const Database *database)
{
    request->reply = (StoreReply){.status = STORE_FAILED,
                                  .problem = copy_text(&request->copies, database->problem)};
}

static bool needs_scrub(const SqliteRequest *request)
{
    if (request->edit.key != NULL)
        return request->edit.kind != EDIT_NOTE;
    return request->write.scrub || request->write.erases != NULL ||
           request->write.renames != NULL || request->reply.erased;
}

static void write_batch(SqliteStore *store)
{
    Database *database = store->database;
    database_begin(database);
    LIST_EACH (node, &store->writes) {
        SqliteRequest *request = LIST_ITEM(node, SqliteRequest, node);
        request->reply = request->edit.key != NULL
                             ? sqlite_edit(database, request->edit, store->caps)
                             : sqlite_write_room(database, &request->write, store->caps);
        store->scrub_due |= needs_scrub(request);
    }
    if (database_commit(database)) {
        store->scrub_due = store->scrub_due && !database_empty_log(database);
        return;
    }
    LIST_EACH (node, &store->writes)
        fail_request(LIST_ITEM(node, SqliteRequest, node), database);
}

static void run_job(uv_work_t *job)
{
    SqliteStore *store = job->data;
    Database *database = store->database;
    if (store->spends_reserve)
        disk_reserve_release(&store->reserve);
    if (!list_is_empty(&store->writes))
        write_batch(store);
    if (!store->spends_reserve)
        disk_reserve_fill(&store->reserve, database->folder);
    LIST_EACH (node, &store->reads) {
        SqliteRequest *request = LIST_ITEM(node, SqliteRequest, node);
        if (database->sqlite == NULL)
            database_open(database);
        database->failed = database->sqlite == NULL;
        request->reply = sqlite_read(database, request->query, &request->copies);
        if (database->failed)
            fail_request(request, database);
    }
}

static void answer_all(ListNode *requests)
{
    LIST_EACH (node, requests) {
        SqliteRequest *request = LIST_ITEM(node, SqliteRequest, node);
        list_remove(node);
        request->done(request->context, &request->reply);
        copies_free(&request->copies);
        free(request);
    }
}

static void start_job(SqliteStore *store);

static void finish_job(uv_work_t *job, int status)
{
    (void)status;
    SqliteStore *store = job->data;
    answer_all(&store->writes);
    answer_all(&store->reads);
    store->busy = false;
    start_job(store);
}

static void destroy(uv_handle_t *batch_timer)
{
    SqliteStore *store = batch_timer->data;
    disk_reserve_release(&store->reserve);
    database_destroy(store->database);
    free(store);
}

static void start_job(SqliteStore *store)
{
    if (store->busy)
        return;
    if (store->batch_due || store->closing) {
        list_append_all(&store->writes, &store->waiting_writes);
        store->batch_due = false;
        uv_timer_stop(&store->batch_timer);
    }
    if (!list_is_empty(&store->waiting_reads))
        list_append(&store->reads, store->waiting_reads.next);

    store->spends_reserve = store->stopping || store->closing;
    store->busy = !list_is_empty(&store->writes) || !list_is_empty(&store->reads);
    if (store->busy)
        uv_queue_work(store->batch_timer.loop, &store->job, run_job, finish_job);
    else if (store->closing)
        uv_close((uv_handle_t *)&store->batch_timer, destroy);
}

static void on_batch_due(uv_timer_t *timer)
{
    SqliteStore *store = timer->data;
    store->batch_due = true;
    start_job(store);
}

static SqliteRequest *add_request(ListNode *list, StoreCallback *done, void *context)
{
    SqliteRequest *request = allocate(sizeof *request);
    request->done = done;
    request->context = context;
    list_init(&request->node);
    list_append(list, &request->node);
    return request;
}

static void copy_write(SqliteRequest *request, const RoomWrite *write)
{
    Copies *copies = &request->copies;
    request->write = *write;
    request->write.room = copy_text(copies, write->room);
    request->write.game = copy_text(copies, write->game);
    request->write.checkpoint = copy_bytes(copies, write->checkpoint);
    request->write.chunk = copy_bytes(copies, write->chunk);
    request->write.content = copy_bytes(copies, write->has_content ? write->content : (Bytes){0});
    request->write.opener = copy_text(copies, write->opener);
    request->write.erases = copy_text(copies, write->erases);
    request->write.unlists = copy_text(copies, write->unlists);
    request->write.renames = copy_text(copies, write->renames);
    if (write->party != NULL) {
        request->party = (PartyRecord){.id = copy_text(copies, write->party->id),
                                       .json = copy_text(copies, write->party->json),

                                       .series = copy_text(copies, write->party->series)};
        request->write.party = &request->party;
    }
    if (write->result == NULL)
        return;
    request->result = (Result){.id = copy_text(copies, write->result->id),
                               .board = copy_text(copies, write->result->board),
                               .score = write->result->score,
                               .json = copy_text(copies, write->result->json),
                               .replaces = copy_text(copies, write->result->replaces),
                               .party = copy_text(copies, write->result->party),
                               .series = copy_text(copies, write->result->series)};
    request->write.result = &request->result;
}

static void queue_write(Store *base, const RoomWrite *write, StoreCallback *done, void *context)
{
    SqliteStore *store = (SqliteStore *)base;
    copy_write(add_request(&store->waiting_writes, done, context), write);
    if (write->urgent || !uv_is_active((uv_handle_t *)&store->batch_timer))
        uv_timer_start(&store->batch_timer, on_batch_due, write->urgent ? 0 : BATCH_MS, 0);
}

static void queue_edit(Store *base, StoreEdit edit, StoreCallback *done, void *context)
{
    SqliteStore *store = (SqliteStore *)base;
    SqliteRequest *request = add_request(&store->waiting_writes, done, context);
    request->edit = (StoreEdit){edit.kind, copy_text(&request->copies, edit.key),
                                copy_text(&request->copies, edit.text)};
    uv_timer_start(&store->batch_timer, on_batch_due, 0, 0);
}

static void queue_read(Store *base, StoreQuery query, StoreCallback *done, void *context)
{
    SqliteStore *store = (SqliteStore *)base;
    SqliteRequest *request = add_request(&store->waiting_reads, done, context);
    request->query = query;
    request->query.key = copy_text(&request->copies, query.key);
    request->query.prefix = copy_text(&request->copies, query.prefix);
    start_job(store);
}

static void prepare_to_close(Store *base)
{
    ((SqliteStore *)base)->stopping = true;
}

static void close_when_done(Store *base)
{
    SqliteStore *store = (SqliteStore *)base;
    store->closing = true;
    start_job(store);
}

Store *sqlite_store_open(uv_loop_t *loop, const char *folder, StoreCaps caps,
                         char problem[DATABASE_PROBLEM_SIZE])
{
    Database *database = database_create(folder);
    DatabaseAccess access = database_open(database);
    if (access == DATABASE_WRITABLE) {
        database_begin(database);
        sqlite_apply_caps(database, caps);
        database_commit(database);
    }
    snprintf(problem, DATABASE_PROBLEM_SIZE, "%s", database->failed ? database->problem : "");
    if (access == DATABASE_REFUSED) {
        database_destroy(database);
        return NULL;
    }

    SqliteStore *store = allocate(sizeof *store);
    store->store = (Store){.write = queue_write,
                           .read = queue_read,
                           .edit = queue_edit,
                           .prepare_to_close = prepare_to_close,
                           .close = close_when_done};
    store->database = database;
    store->caps = caps;
    disk_reserve_fill(&store->reserve, folder);
    list_init(&store->waiting_writes);
    list_init(&store->waiting_reads);
    list_init(&store->writes);
    list_init(&store->reads);
    uv_timer_init(loop, &store->batch_timer);
    store->batch_timer.data = store->job.data = store;
    return &store->store;
}
