#include "model/setting.h"

#include "base/text.h"

#include <string.h>

bool setting_read(const rouse_field *field, const char *form, arena *memory, rouse_setting *result)
{
    const char *text = field->text;
    const char *sign = strchr(text + (*text == '='), '='); /* an id may begin with one */
    *result = (rouse_setting){"", "", field->name};
    if (!sign)
        return rouse_refuse_field(field, "write %s", form);
    const char *name = text_trimmed(memory, text, sign);
    if (name)
        *result = (rouse_setting){name, sign + 1, field->name};
    return name || rouse_fail_no_memory(field->problem);
}
