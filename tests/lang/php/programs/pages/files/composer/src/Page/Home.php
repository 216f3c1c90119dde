<?php namespace App\Page; class Home { function show() { return '<home>'; } }
