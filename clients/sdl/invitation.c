#include "clients/sdl/invitation.h"

#include <math.h>

#include "clients/native/json_reply.h"
#include "clients/sdl/dialog.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"
#include "common/text.h"

enum {
    QUIET_ZONE = 3
}; /* in modules */

static void use_address(Invite *invitation, const WebAddress *address)
{
    invitation->address = *address;
    if (!address_is_loopback(address))
        invitation->code =
            QRcode_encodeString(address_invitation(address).text, 0, QR_ECLEVEL_M, QR_MODE_8, 1);
}

void invitation_start(Invite *invitation, EventLoop *network, const WebAddress *room)
{
    use_address(invitation, room);
    if (address_is_loopback(room))
        download_start(&invitation->server_facts, network, room, "api/server", 0);
}

void invitation_update(Invite *invitation)
{
    if (!download_has_just_ended(&invitation->server_facts))
        return;
    cJSON *facts = json_reply_parse(buffer_bytes(&invitation->server_facts.body));
    const char *link = json_reply_string(facts, "public_url");
    const cJSON *first =
        cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(facts, "addresses"), 0);
    if (!*link && cJSON_IsString(first))
        link = first->valuestring;
    WebAddress address;
    if (!address_parse(&address, link)) {
        text_copy(address.room, sizeof address.room, invitation->address.room);
        use_address(invitation, &address);
    }
    cJSON_Delete(facts);
}

void invitation_clear(Invite *invitation)
{
    download_clear(&invitation->server_facts);
    QRcode_free(invitation->code);
}

/* A module is a whole number of the device's pixels, so that no seam shows between two. */
void invitation_paint_code(const Invite *invitation, AppContext *app, Box square)
{
    const QRcode *code = invitation->code;
    double scale = app->window.scale;
    double module = floor(square.width * scale / (code->width + 2 * QUIET_ZONE)) / scale;
    Box whole = box_around(box_at(square, 0.5), code->width * module, code->width * module);
    Vec2 corner = vec2(round(whole.x * scale) / scale, round(whole.y * scale) / scale);
    paint_box(app->painter, square, 8, COLOUR_WHITE);
    for (int y = 0; y < code->width; y++)
        for (int x = 0; x < code->width; x++)
            if (code->data[y * code->width + x] & 1)
                paint_box(app->painter,
                          (Box){corner.x + x * module, corner.y + y * module, module, module}, 0,
                          COLOUR_BLACK);
}

bool invitation_show_dialog(const Invite *invitation, AppContext *app)
{
    Ui *ui = &app->ui;
    UrlText link = address_invitation(&invitation->address);
    double code_size = invitation->code ? 220 : 0;
    const char *warning = "This link works only on this computer. To let others in, start the "
                          "server with --host 0.0.0.0.";
    Box body = dialog_begin(ui, app->window.size,
                            (Dialog){"Invite others", invitation->code ? NULL : warning,
                                     code_size + 2 * BUTTON_HEIGHT + GAP});
    Box row = cut_bottom(&body, BUTTON_HEIGHT);
    if (invitation->code)
        invitation_paint_code(
            invitation, app,
            box_around(box_at(cut_top(&body, code_size), 0.5), code_size, code_size));
    paint_text(app->painter, box_at(body, 0.5), link.text,
               (Pen){14, THEME_INK, .align = 0.5, .max_width = body.width});

    if (ui_button(ui, box_column(row, 0, 2, GAP), (Button){"Copy the link", .primary = true}))
        return !app_copy_link(app, link.text);
    return !ui_button(ui, box_column(row, 1, 2, GAP), (Button){.label = "Close"});
}
