#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;

namespace Folkways.Wire
{
    /// <summary>A generated type that a call can take.</summary>
    internal interface ISendable
    {
        (string, object?)[] Fields();
    }

    /// <summary>Writes requests as JSON. An object is an array of (name, value).</summary>
    internal static class JsonWriter
    {
        /// <summary>
        /// Copies the collections among a call's arguments, so that the game can reuse its own
        /// while another thread writes these. A save's bytes are too many to copy.
        /// </summary>
        public static (string, object?)[] Snapshot(IEnumerable<(string, object?)> fields) =>
            fields.Select(field => (field.Item1, Snapshot(field.Item2))).ToArray();

        public static void WriteRequest(TextWriter text, Call call)
        {
            WriteObject(text, ("jsonrpc", "2.0"), ("id", call.Id), ("method", call.Method), ("params", call.Params));
            text.Write('\n');
        }

        static object? Snapshot(object? item) => item switch
        {
            string or byte[] or ValueTuple<string, object?>[] => item,
            Row row => Snapshot(row.Select(each => (each.Key, (object?)each.Value))),
            ISendable sendable => Snapshot(sendable.Fields()),
            NewsKind kind => Names.NewsKinds[(int)kind],
            IEnumerable items => items.Cast<object?>().Select(each => Snapshot(each)).ToList(),
            _ => item,
        };

        static void Write(TextWriter text, object? item)
        {
            switch (item)
            {
                case null: text.Write("null"); break;
                case bool truth: text.Write(truth ? "true" : "false"); break;
                case long whole: text.Write(whole.ToString(CultureInfo.InvariantCulture)); break;
                case double real: WriteDouble(text, real); break;
                case BigInteger big: WriteObject(text, ("number", big.ToString(CultureInfo.InvariantCulture))); break;
                case string words: WriteString(text, words); break;
                case byte[] data: WriteBytes(text, data); break;
                case Value value: Write(text, value.Held); break;
                case Person person: WriteObject(text, ("person", person.Id), ("name", person.Name)); break;
                case ValueTuple<string, object?>[] fields: WriteObject(text, fields); break;
                case IEnumerable items: WriteArray(text, items); break;
                default: WriteObject(text, ("label", item.ToString())); break;
            }
        }

        static void WriteObject(TextWriter text, params (string Name, object? Value)[] fields)
        {
            text.Write('{');
            for (int i = 0; i < fields.Length; i++)
            {
                if (i > 0) text.Write(',');
                WriteString(text, fields[i].Name);
                text.Write(':');
                Write(text, fields[i].Value);
            }
            text.Write('}');
        }

        static void WriteArray(TextWriter text, IEnumerable items)
        {
            string separator = "";
            text.Write('[');
            foreach (object? item in items)
            {
                text.Write(separator);
                Write(text, item);
                separator = ",";
            }
            text.Write(']');
        }

        static void WriteDouble(TextWriter text, double real)
        {
            if (!double.IsFinite(real))
            {
                WriteObject(text, ("number", double.IsNaN(real) ? "nan" : real > 0 ? "inf" : "-inf"));
                return;
            }
            // On older runtimes "R" does not always read back as the same number.
            string digits = real.ToString("G17", CultureInfo.InvariantCulture);
            text.Write(digits);
            if (digits.IndexOf('.') < 0 && digits.IndexOf('E') < 0) text.Write(".0");
        }

        static void WriteString(TextWriter text, string words)
        {
            text.Write('"');
            foreach (char letter in words)
            {
                // Escaped, half of a surrogate pair gets the server's error, and is not silently replaced.
                if (letter is < ' ' or '"' or '\\' || char.IsSurrogate(letter))
                    text.Write("\\u" + ((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                else text.Write(letter);
            }
            text.Write('"');
        }

        static void WriteBytes(TextWriter text, byte[] data)
        {
            const int Chunk = 3 * 4096;
            var letters = new char[Chunk / 3 * 4];
            text.Write('"');
            for (int at = 0; at < data.Length; at += Chunk)
                text.Write(letters, 0, Convert.ToBase64CharArray(data, at, Math.Min(Chunk, data.Length - at), letters, 0));
            text.Write('"');
        }
    }
}
