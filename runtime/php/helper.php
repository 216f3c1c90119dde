<?php
// Computes pure built-in functions for the engine, which alone decides which ones it asks for.
// A request is a name, a space and serialized arguments. The reply is the serialized result, or
// is empty if there is none. Each comes after its length.
error_reporting(0);
ini_set('memory_limit', '64M');
$requests = fopen('php://fd/3', 'rb');
$replies = fopen('php://fd/4', 'wb');

function compute(string $name, array $arguments) {
    if ($name !== 'parse_str') return $name(...$arguments);
    parse_str($arguments[0], $result);
    return $result;
}

while (strlen($head = stream_get_contents($requests, 4)) === 4) {
    [$name, $arguments] = explode(' ', stream_get_contents($requests, unpack('N', $head)[1]), 2);
    try {
        $reply = serialize(compute($name, unserialize($arguments, ['allowed_classes' => false])));
    } catch (Throwable) {
        $reply = '';
    }
    if (strlen($reply) > 1 << 20) $reply = '';
    fwrite($replies, pack('N', strlen($reply)) . $reply);
}
