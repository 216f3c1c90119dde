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

// The objects of dates travel as the lists that prelude/date.php describes.
function date_object(mixed $data): mixed {
    if (!is_array($data)) return $data;
    if ($data[0] === 'zone') return new DateTimeZone($data[1]);
    if ($data[0] === 'moment') {
        return DateTime::createFromFormat('U u', sprintf('%d %06d', $data[1], $data[2]))->setTimezone(new DateTimeZone($data[3]));
    }
    if ($data[1]['from_string']) return DateInterval::createFromDateString($data[1]['date_string']);
    if ($data[1]['days'] !== false) return DateInterval::__set_state($data[1]);
    // Only one from the constructor counts its hours as elapsed time.
    $interval = new DateInterval('P0D');
    foreach (['y', 'm', 'd', 'h', 'i', 's', 'f', 'invert'] as $name) $interval->$name = $data[1][$name];
    return $interval;
}

function date_data(mixed $value): mixed {
    if ($value instanceof DateTimeZone) return ['zone', $value->getName()];
    if ($value instanceof DateTimeInterface) {
        return ['moment', $value->getTimestamp(), (int) $value->format('u'), $value->getTimezone()->getName()];
    }
    if (!$value instanceof DateInterval) return $value;
    $properties = get_object_vars($value);
    foreach (['y', 'm', 'd', 'h', 'i', 's', 'f', 'invert', 'days'] as $name) $properties[$name] = $value->$name;
    return ['interval', $properties];
}

// Whether the text that the function parses leaves a part of the date to the clock.
function reads_clock(string $name, array $arguments): bool {
    if ($name === 'date_create_from_format') {
        $parts = date_parse_from_format($arguments[0], $arguments[1]);
        if ($parts['hour'] === false) return true;
    } elseif ($name === 'DateTime' || $name === 'DateTimeImmutable' || ($name === 'strtotime' && !isset($arguments[1]))) {
        $parts = date_parse($arguments[0]);
    } else {
        return false;
    }
    return in_array(false, [$parts['year'], $parts['month'], $parts['day']], true);
}

// `name` is a function or a class of the date extension, or 'properties' for those of an object.
function compute_date(string $zone, string $name, array $arguments): ?array {
    $is_class = in_array($name, ['DateTime', 'DateTimeImmutable', 'DateTimeZone', 'DateInterval']);
    if ($name === 'properties') return [(array) date_object($arguments[0])];
    if (!$is_class && !in_array($name, get_extension_funcs('date'))) return null;
    date_default_timezone_set($zone);
    try {
        $objects = array_map('date_object', $arguments);
        $data = date_data($is_class ? new $name(...$objects) : $name(...$objects));
    } catch (Exception $exception) {
        return [null, $exception->getMessage()];
    }
    if ($data === false || !reads_clock($name, $arguments)) return [$data];
    return is_array($data) ? [['moment', null, null, $data[3]]] : null;
}

// The code and the message of the error that a call of json_encode or json_decode has.
function json_error_of(string $name, array $arguments): array {
    try {
        json_encode(0);
        $name === 'json_encode' ? json_encode(...$arguments) : json_decode(...$arguments);
    } catch (JsonException $exception) {
        return [$exception->getCode(), $exception->getMessage()];
    }
    return [json_last_error(), json_last_error_msg()];
}

function compute(string $name, array $arguments) {
    if ($name === 'var_dump') {
        ob_start();
        var_dump($arguments[0]);
        return ob_get_clean();
    }
    if ($name === 'array_multisort') {
        $columns = $arguments[0];
        array_multisort(...$columns);
        return $columns;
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
