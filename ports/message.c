#include "ports/message.h"

static const ports_header *header_of(const void *payload)
{
    return (const ports_header *)payload - 1;
}

port_time port_stamp(const void *payload)
{
    return header_of(payload)->stamp;
}

port_address port_sender(const void *payload)
{
    return header_of(payload)->sender;
}
