<?php
// Computes pure built-in functions for the engine, which alone decides which ones it asks for.
// A request is a name, a space and serialized arguments. The reply is the serialized result, or
// is empty if there is none. Each comes after its length. Each warning or error comes before the
// result, as !, its number in eval/check/error.h, and its message.
error_reporting(0);
ini_set('memory_limit', '64M');
$requests = fopen('php://fd/3', 'rb');
$replies = fopen('php://fd/4', 'wb');

const ERRORS = ['Error', 'TypeError', 'ValueError', 'ArgumentCountError', 'ArithmeticError', 'DivisionByZeroError'];

// The engine raises the deprecations of arguments itself.
set_error_handler(function (int $level, string $message): void {
    if ($level !== E_DEPRECATED) $GLOBALS['reply'] .= '!' . serialize($level) . serialize($message);
});

function compute(string $name, array $arguments) {
    if ($name === 'var_dump') {
        ob_start();
        var_dump($arguments[0]);
        return ob_get_clean();
    }
    if ($name !== 'parse_str') return $name(...$arguments);
    parse_str($arguments[0], $result);
    return $result;
}

while (strlen($head = stream_get_contents($requests, 4)) === 4) {
    [$name, $arguments] = explode(' ', stream_get_contents($requests, unpack('N', $head)[1]), 2);
    $reply = '';
    try {
        $result = compute($name, unserialize($arguments, ['allowed_classes' => false]));
        $reply .= serialize($result);
    } catch (Throwable $error) {
        $kind = function_exists($name) ? array_search($error::class, ERRORS) : false;
        if ($kind !== false) $reply .= '!' . serialize((1 << 16) + $kind) . serialize($error->getMessage());
    }
    if (strlen($reply) > 1 << 20) $reply = '';
    fwrite($replies, pack('N', strlen($reply)) . $reply);
}
