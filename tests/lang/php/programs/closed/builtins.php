<?php
error_reporting(E_ALL);
set_error_handler(function ($level, $message) { echo "{", $message, "}"; });
function show(...$values) { echo json_encode($values), "\n"; }
show(json_decode('{bad'), json_last_error(), json_last_error_msg(), json_decode('1'), json_last_error());
show(json_encode("\xff"), json_last_error_msg(), json_decode('[[1]]', true, 1), json_last_error());
try { json_decode('', flags: JSON_THROW_ON_ERROR); } catch (JsonException $e) { show($e->getMessage(), $e->getCode()); }
[$sizes, $names] = [[3, 1, 2], ['c', 'a', 'b']];
show(array_multisort($sizes, SORT_DESC, $names), $sizes, $names);
show(array_udiff_assoc(['a' => 'X', 'b' => 'Y'], ['a' => 'x'], 'strcasecmp'), array_intersect_uassoc(['a' => 1, 'b' => 2], ['A' => 1], 'strcasecmp'));
show(sscanf('age 7', '%s %d', $word, $age), $word, $age, similar_text('World', 'Word', $percent), $percent);
show(parse_ini_string("[a]\nb = on\nc[] = \"<d>\"", true), is_nan(NAN), crypt('a', '$1$salt$'), preg_match('/(/', 'a'), compact('missing'));
try { array_chunk([1], 0); } catch (ValueError $e) { show($e->getMessage()); }
