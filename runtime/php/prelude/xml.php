<?php
// The event-driven XML parser. No document is read: its handlers are called in any order, any
// number of times, with unknown text.

final class XMLParser {
    public $object, $start, $end, $text, $other;

    public function send($handler, ...$arguments) {
        if (!$handler) return;
        if ($this->object && is_string($handler)) $handler = [$this->object, $handler];
        call_user_func($handler, $this, ...$arguments);
    }
}

function xml_parser_create() { return new XMLParser(); }
function xml_parser_create_ns() { return new XMLParser(); }
function xml_set_object($parser, $object) { $parser->object = $object; return true; }
function xml_set_character_data_handler($parser, $handler) { $parser->text = $handler; return true; }
function xml_set_default_handler($parser, $handler) { $parser->other = $handler; return true; }

function xml_set_element_handler($parser, $start_handler, $end_handler) {
    $parser->start = $start_handler;
    $parser->end = $end_handler;
    return true;
}

function xml_parse($parser) {
    while ($event = __xml_number()) {
        if ($event === 1) $parser->send($parser->start, __xml_text(), __xml_attributes());
        elseif ($event === 2) $parser->send($parser->end, __xml_text());
        elseif ($event === 3) $parser->send($parser->text, __xml_text());
        else $parser->send($parser->other, __xml_text());
    }
    return __xml_number();
}
