<?php namespace App\Page; class Old { function show() { return '<dead>'; } }
